-- Grain: one row per sentence that has a use
-- Takes: corpus_id, uses
select
    corpus_id,
    sentence_id,
    word_ids
from stored_sentences
where corpus_id = {{ corpus_id }} and sentence_id in (select sentence_id from {{ uses }} where corpus_id = {{ corpus_id }})
