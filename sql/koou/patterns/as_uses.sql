-- Grain: one row per match, as a use with no ending
-- Takes: selected, pattern
select
    *,
    {{ pattern }} as trigger,
    {{ pattern }} as form,
    null::integer as ending_first,
    null::integer as ending_last
from {{ selected }}
