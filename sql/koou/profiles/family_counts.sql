-- Grain: one row per trigger, group and family
-- Takes: selected
select
    trigger,
    grouped,
    family,
    min(place) as place,
    count(*) as uses
from {{ selected }}
group by trigger, grouped, family
