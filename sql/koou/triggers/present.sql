-- Grain: one row per trigger that the corpus uses
-- Takes: triggers, missing (names)
select *
from {{ triggers }}
where not list_contains({{ missing }}::varchar[], trigger)
