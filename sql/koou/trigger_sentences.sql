-- Grain:  one row per sentence that has a trigger
-- Reads:  first_uses
-- Params: corpus_id
select
    sentence_id,
    word_ids
from stored_sentences
semi join first_uses using (sentence_id)
where corpus_id = {{ bind("corpus_id") }}
