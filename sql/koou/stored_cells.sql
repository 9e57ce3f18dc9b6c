-- Grain:  one row per asked trigger and response
-- Reads:  asked
-- Params: corpus_id, min_count
select
    trigger_id,
    words,
    a,
    b,
    c,
    d
from stored_pairs
semi join asked using (trigger_id)
where corpus_id = {{ bind("corpus_id") }} and a >= {{ bind("min_count") }}
