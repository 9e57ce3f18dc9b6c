-- The correct pairs that no measure ranks at any N.
--
-- Grain: one row per pair; trigger_id is NULL for a trigger that the corpus does not use
-- Takes: verdicts, wanted, evaluated, cells
select
    evaluated.trigger_id,
    trigger,
    response,
    verdicts.place
from {{ verdicts }} as verdicts
semi join {{ wanted }} using (trigger)
left join {{ evaluated }} as evaluated using (trigger)
anti join {{ cells }} using (trigger_id, response)
where is_correct
