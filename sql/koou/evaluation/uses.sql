-- Grain: one row per use of an evaluated trigger
-- Takes: uses, evaluated
select *
from {{ uses }}
semi join {{ evaluated }} using (trigger_id)
