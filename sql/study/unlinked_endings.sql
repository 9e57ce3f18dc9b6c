-- The user's own endings that no use was linked to: often a slip of the pen.
--
-- Params: own_endings
{% from "macros/rows.jinja" import rows %}
with all_uses as (
    {{ subquery("study/all_uses") }}
)

select spelling
from {{ rows(bind("own_endings"), {"spelling": "text"}) }} as listed
anti join all_uses on listed.spelling = all_uses.spelled
order by spelling
