-- Grain: one row per trigger and response
-- Takes: corpus_id, triggers, min_count
select
    trigger_id,
    words,
    a,
    b,
    c,
    d
from stored_pairs
semi join {{ triggers }} using (trigger_id)
where corpus_id = {{ corpus_id }} and a >= {{ min_count }}
