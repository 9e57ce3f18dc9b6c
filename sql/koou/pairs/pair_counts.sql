-- The cells a and b of every pair whose response has one length.
--   a: sentences in which the response starts after the trigger's first use
--   b: sentences that have the response and not the trigger
--
-- Grain: one row per trigger and response
-- Takes: windows (with their triggers), totals, length, min_count
{% from "macros/words.jinja" import response_key %}
with responses as materialized (
    select
        *,
        (row_number() over ())::uinteger as response_id
    from {{ totals }}
),

meetings as (
    select
        response_id,
        position,
        unnest(triggers, recursive := true)
    from {{ windows }}
    inner join responses using ({{ response_key(length) }})
    where w{{ length }} > 0 and recurs < {{ length }} and triggers is not null
),

together as (
    select
        trigger_id,
        response_id,
        count(nullif(position > trigger_end, false)) as a,
        count(*) as anywhere
    from meetings
    group by trigger_id, response_id
    having a >= {{ min_count }}
)

select
    trigger_id,
    {{ response_key(5) }},
    a,
    sentences - anywhere as b
from together
inner join responses using (response_id)
