-- The responses that the load did not store, since fewer than three sentences have them.
--
-- Grain: one row per response
-- Takes: responses, stored_totals
{% from "macros/words.jinja" import response_key %}
select *
from {{ responses }}
anti join {{ stored_totals }} using ({{ response_key(5) }})
