-- Grain:     one row per trigger, group and family
-- Structure: items, selection
with selected as (
    {{ subquery("study/selected") }}
)

select
    trigger,
    grouped,
    family,
    min(place) as place,
    count(*) as uses
from selected
group by trigger, grouped, family
