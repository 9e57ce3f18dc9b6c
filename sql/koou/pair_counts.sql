-- The cells a and b of every pair whose response has one length.
--
-- Grain:  one row per trigger and response
-- Reads:  windows, first_uses, vocabulary, and `totals`, which names the response totals
-- Params: min_count; structure: length, totals
{% from "macros/words.jinja" import response_key %}
with together as (
    select
        trigger_id,
        {{ response_key(length) }},
        count(nullif(position > trigger_end, false)) as a,
        count(*) as anywhere
    from windows
    {% if length > 2 %}
    -- Most long responses are too rare to make a pair.
    semi join {{ totals }} using ({{ response_key(length) }})
    {% endif %}
    inner join first_uses using (sentence_id)
    where w{{ length }} > 0 and recurs < {{ length }}
    group by all
    having a >= {{ bind("min_count") }}
)

select
    trigger_id,
    concat_ws(
        ' '{% for index in range(1, length + 1) %}, word{{ index }}.surface{% endfor %}

    ) as words,
    a,
    sentences - anywhere as b
from together
inner join {{ totals }} using ({{ response_key(length) }})
{% for index in range(1, length + 1) %}
inner join vocabulary as word{{ index }} on w{{ index }} = word{{ index }}.word_id
{% endfor %}
