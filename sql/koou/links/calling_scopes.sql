-- Grain: one row per trigger that calls for something, and distinct scope of its uses
-- Takes: uses, calls
select distinct
    merged_trigger,
    scope
from {{ uses }}
semi join {{ calls }} using (merged_trigger)
