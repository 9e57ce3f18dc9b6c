-- Grain: one row per use of a trigger that calls for something
-- Takes: uses, calls
select *
from {{ uses }}
semi join {{ calls }} using (merged_trigger)
