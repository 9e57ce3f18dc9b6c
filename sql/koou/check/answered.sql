-- Grain: one row per use, with the family and the place of the ending that answers it, or NULLs
-- Takes: scopes, links, required
{% from "macros/scopes.jinja" import use_key %}
select *
from {{ scopes }}
inner join {{ required }} using (merged_trigger)
left join {{ links }} using ({{ use_key() }})
