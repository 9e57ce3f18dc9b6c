-- Sorted so that a trigger's uses are read together.
--
-- Takes: uses
select *
from {{ uses }}
order by trigger_id, sentence_id, first_position
