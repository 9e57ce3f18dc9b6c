-- In how many sentences each response of one length stands. No pair can be commoner than its response.
--
-- Grain:  one row per response
-- Reads:  windows
-- Params: min_count; structure: length, among (a table of windows whose responses alone are wanted)
{% from "macros/words.jinja" import padded_key, response_key %}
select
    {{ padded_key(length) }},
    count(*) as sentences
from windows
{% if among is defined %}
semi join {{ among }} using ({{ response_key(length) }})
{% endif %}
where w{{ length }} > 0 and recurs < {{ length }}
group by {{ response_key(length) }}
having count(*) >= {{ bind("min_count") }}
