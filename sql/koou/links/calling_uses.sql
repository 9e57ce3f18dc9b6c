-- Grain: one row per use of a trigger that calls for something
-- Takes: uses, calls
{% from "macros/scopes.jinja" import use_key %}
select
    {{ use_key() }},
    last_position,
    scope
from {{ uses }}
semi join {{ calls }} using (merged_trigger)
