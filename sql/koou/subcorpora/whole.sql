-- Grain: every row, as one group
-- Takes: rows
select
    *,
    0 as grouped
from {{ rows }}
