-- Grain: one row per trigger, ranking and response; is_correct is NULL where it is not judged
-- Takes: rankings, evaluated, verdicts
select
    rankings.*,
    verdicts.is_correct
from {{ rankings }} as rankings
inner join {{ evaluated }} using (trigger_id)
left join {{ verdicts }} as verdicts using (trigger, response)
