-- Grain: one row per sentence
-- Takes: corpus_ids
select
    corpus_id,
    document_id,
    sentence_id,
    word_ids
from stored_sentences
where list_contains({{ corpus_ids }}, corpus_id)
