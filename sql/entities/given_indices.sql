-- Grain:  one row per corpus, class and index, from a table of the user's
-- Params: indices
{% from "macros/rows.jinja" import rows %}
select
    *,
    null::double as threshold,
    null::varchar as chosen
from {{ rows(bind("indices"), {"corpus": "text", "class": "text", "mentions": "bigint", "index": "text", "value": "double"}) }}
