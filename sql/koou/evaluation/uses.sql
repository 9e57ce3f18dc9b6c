-- Grain: one row per use of an evaluated trigger
-- Takes: corpus_id, uses, evaluated
select
    {{ corpus_id }} as corpus_id,
    trigger_id,
    sentence_id,
    first_position,
    last_position
from {{ uses }}
semi join {{ evaluated }} using (trigger_id)
