-- In how many sentences each of a few responses of one length stands.
--
-- Grain: one row per response
-- Takes: runs, responses, length
{% from "macros/words.jinja" import padded_key, response_key %}
select
    {{ padded_key(length) }},
    count(distinct sentence_id) as sentences
from {{ runs }}
semi join {{ responses }} using ({{ response_key(length) }})
group by {{ response_key(length) }}
