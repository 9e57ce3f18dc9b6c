-- What predictions are laid against.
--
-- Grain: one row per sentence, in order
-- Takes: corpus_id
select
    sentence_id,
    text
from stored_sentences
where corpus_id = {{ corpus_id }}
order by sentence_id
