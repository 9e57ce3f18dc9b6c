-- Sorted so that a trigger's pairs are read together.
--
-- Takes: cells
select *
from {{ cells }}
order by trigger_id
