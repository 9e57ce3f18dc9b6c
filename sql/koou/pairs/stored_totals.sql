-- In how many of the corpus's sentences each response of one length stands, as the load counted.
--
-- Grain: one row per response
-- Takes: corpus_id, length, among (windows whose responses alone are wanted)
{% from "macros/words.jinja" import response_key %}
select
    {{ response_key(5) }},
    sentences
from stored_responses
semi join {{ among }} using ({{ response_key(length) }})
where corpus_id = {{ corpus_id }} and w{{ length }} > 0{% if length | int < 5 %} and w{{ length | int + 1 }} = 0{% endif %}
