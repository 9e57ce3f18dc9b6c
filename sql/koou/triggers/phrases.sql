-- Grain: one row per word or phrase that is no stored trigger
-- Takes: triggers
select
    trigger_id,
    trigger as spelling
from {{ triggers }}
where trigger_id < 0
