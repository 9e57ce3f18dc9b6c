-- The pairs on which judges differ, and how each is settled.
--
-- Grain: one row per pair
-- Reads: gold_rows, verdicts, wanted
with judged as (
    {{ subquery("evaluation/labels") }}
)

select
    trigger,
    response,
    string_agg(judge, ', ' order by judged.place) filter (where judged.is_correct) as correct_for,
    string_agg(judge, ', ' order by judged.place) filter (where not judged.is_correct) as wrong_for,
    case when verdicts.is_correct then 'correct' when not verdicts.is_correct then 'wrong' else 'unjudged' end as counts_as
from judged
inner join verdicts using (trigger, response)
inner join wanted using (trigger)
where is_disputed
group by trigger, response, wanted.place, verdicts.is_correct
order by wanted.place, response
