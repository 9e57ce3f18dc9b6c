-- Grain: one row per trigger, group and ending
-- Takes: selected
select
    trigger,
    grouped,
    family,
    ending,
    min(place) as place,
    count(*) as uses
from {{ selected }}
group by trigger, grouped, family, ending
