-- Grain: one row per use that has none of the endings that it calls for
-- Takes: selected
select * exclude (family, ending_first, ending_last)
from {{ selected }}
where family is null and not is_cut_off
