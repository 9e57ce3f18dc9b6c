-- Grain: one row per trigger, ranking and response; is_correct is NULL where it is not judged
-- Reads: rankings, evaluated, verdicts
select
    rankings.*,
    verdicts.is_correct
from rankings
inner join evaluated using (trigger_id)
left join verdicts using (trigger, response)
