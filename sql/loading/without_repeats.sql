-- Grain: one row per sentence that is kept
-- Takes: sentences
select * exclude (is_repeat)
from {{ sentences }}
where not is_repeat
