-- Grain: one row per use of a trigger
-- Takes: scopes
select *
from {{ scopes }}
where merged_trigger <> ''
