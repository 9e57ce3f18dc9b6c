-- Grain: one row per background sentence, as a use of no trigger in no part
-- Takes: corpus_id, scopes
select
    {{ corpus_id }} as corpus_id,
    sentence_id,
    first_position,
    last_position,
    scope
from {{ scopes }}
where trigger_id = 0
