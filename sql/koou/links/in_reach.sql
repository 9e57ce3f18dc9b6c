-- Grain: one row per trigger and family that some use can reach
-- Takes: reachable
select
    trigger_id,
    family,
    count(*) as uses
from {{ reachable }}
group by trigger_id, family
