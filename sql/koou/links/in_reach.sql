-- Grain: one row per distinct scope and family that has an ending within the family's own reach
-- Takes: candidates, families
select distinct
    scope,
    family
from {{ candidates }}
inner join {{ families }} using (family)
where needed_reach <= reach
