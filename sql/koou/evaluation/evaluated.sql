-- Grain: one row per trigger that can be evaluated
-- Takes: wanted, needs_labels
select
    trigger_id,
    trigger,
    place
from {{ wanted }}
where is_used and (is_judged or not {{ needs_labels }})
