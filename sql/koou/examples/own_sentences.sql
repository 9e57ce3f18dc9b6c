-- Grain: one row per sentence that has a chosen use
-- Takes: chosen
select
    corpus_id,
    document_id,
    sentence_id,
    text,
    word_ids
from stored_sentences
semi join {{ chosen }} using (corpus_id, sentence_id)
