-- Grain: one row per evaluated trigger and response
-- Takes: cells, evaluated
select
    *,
    replace(words, ' ', '') as response
from {{ cells }}
semi join {{ evaluated }} using (trigger_id)
