-- Grain: one row per sentence of a corpus
-- Takes: corpus_id
select
    document_id,
    sentence_id,
    word_ids
from stored_sentences
where corpus_id = {{ corpus_id }}
