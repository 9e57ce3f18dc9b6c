-- Grain: one row per sentence that is kept
-- Reads: new_sentences
select * exclude (is_repeat)
from new_sentences
where not is_repeat
