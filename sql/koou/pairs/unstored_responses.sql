-- The responses of one length that the load did not store, since fewer than three sentences have them.
--
-- Grain: one row per response
-- Takes: windows, stored_totals, length
{% from "macros/words.jinja" import response_key %}
select distinct
    {{ response_key(length) }},
    hash({{ response_key(length) }}) as digest
from {{ windows }}
anti join {{ stored_totals }} using ({{ response_key(length) }})
where w{{ length }} > 0
