-- Grain: one row per use and ending in its scope, whether it answers the trigger or not
-- Takes: uses, candidates
select
    uses.*,
    family,
    last_position + first - 1 as ending_first,
    last_position + last - 1 as ending_last
from {{ uses }} as uses
inner join {{ candidates }} using (scope)
