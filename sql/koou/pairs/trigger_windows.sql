-- Grain: one row per window of a sentence that has a trigger
-- Takes: windows
select *
from {{ windows }}
where triggers is not null
