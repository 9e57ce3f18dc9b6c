-- Grain: one row per trigger
-- Takes: scopes
select
    trigger_id,
    count(*) as uses
from {{ scopes }}
group by trigger_id
