-- In how many sentences each response of one length stands. No pair can be commoner than its response.
--
-- Grain:  one row per response
-- Reads:  windows
-- Params: min_count; structure: length
{% from "macros/words.jinja" import response_key %}
select
    {{ response_key(length) }},
    count(*) as sentences
from windows
where w{{ length }} > 0 and recurs < {{ length }}
group by all
having count(*) >= {{ bind("min_count") }}
