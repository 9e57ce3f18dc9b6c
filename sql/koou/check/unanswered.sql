-- Grain: one row per use that has a predicate and none of the endings that it calls for
-- Takes: selected, required
select * exclude (family, ending, spelled, ending_first, ending_last)
from {{ selected }}
inner join {{ required }} using (merged_trigger)
where family = '∅'
