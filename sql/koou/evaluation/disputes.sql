-- The pairs on which judges differ, and how each is settled.
--
-- Grain: one row per pair
-- Takes: labels, verdicts, wanted
select
    trigger,
    response,
    string_agg(judge, ', ' order by labels.place) filter (where labels.is_correct) as correct_for,
    string_agg(judge, ', ' order by labels.place) filter (where not labels.is_correct) as wrong_for,
    case when verdicts.is_correct then 'correct' when not verdicts.is_correct then 'wrong' else 'unjudged' end as counts_as
from {{ labels }} as labels
inner join {{ verdicts }} as verdicts using (trigger, response)
inner join {{ wanted }} as wanted using (trigger)
where is_disputed
group by trigger, response, wanted.place, verdicts.is_correct
order by wanted.place, response
