-- In how many sentences each response of one length stands. No pair can be commoner than its response.
--
-- Grain: one row per response
-- Takes: windows, length, min_count, among (windows whose responses alone are wanted, if any)
{% from "macros/words.jinja" import padded_key, response_key %}
select
    {{ padded_key(length) }},
    count(*) as sentences
from {{ windows }}
{% if among %}
semi join {{ among }} using ({{ response_key(length) }})
{% endif %}
where w{{ length }} > 0 and recurs < {{ length }}
group by {{ response_key(length) }}
having count(*) >= {{ min_count }}
