-- The cells a and b of every pair whose response has one length.
--
-- Grain:  one row per trigger and response
-- Reads:  the tables named by `windows` (with their triggers) and `totals`
-- Params: min_count; structure: length, windows, totals
{% from "macros/words.jinja" import response_key %}
with meetings as (
    select
        {{ response_key(length) }},
        position,
        unnest(triggers, recursive := true)
    from {{ windows }}
    {% if length > 2 %}
    -- Most long responses are too rare to make a pair.
    semi join {{ totals }} using ({{ response_key(length) }})
    {% endif %}
    where w{{ length }} > 0 and recurs < {{ length }}
),

together as (
    select
        trigger_id,
        {{ response_key(length) }},
        count(nullif(position > trigger_end, false)) as a,
        count(*) as anywhere
    from meetings
    group by all
    having a >= {{ bind("min_count") }}
)

select
    trigger_id,
    {{ response_key(5, "totals.") }},
    a,
    sentences - anywhere as b
from together
inner join {{ totals }} as totals using ({{ response_key(length) }})
