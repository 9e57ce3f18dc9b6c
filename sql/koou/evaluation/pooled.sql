-- The union of every ranking's top N (§4.2).
--
-- Grain: one row per trigger and response
-- Takes: rankings, evaluated, top (0 is all)
select distinct
    trigger,
    response
from {{ rankings }}
inner join {{ evaluated }} using (trigger_id)
where {{ top }} = 0 or rank <= {{ top }}
