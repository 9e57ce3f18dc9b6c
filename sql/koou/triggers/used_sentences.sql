-- Grain: one row per sentence that has a use
-- Takes: corpus_id, uses
select
    corpus_id,
    sentence_id,
    word_ids
from stored_sentences
semi join {{ uses }} using (corpus_id, sentence_id)
where corpus_id = {{ corpus_id }}
