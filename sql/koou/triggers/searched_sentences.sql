-- The corpus's sentences, if there is a phrase to seek. Otherwise the join is empty, and none is read.
--
-- Grain: one row per sentence
-- Takes: corpus_id, phrases
with any_phrase as (
    select distinct {{ corpus_id }} as corpus_id
    from {{ phrases }}
)

select
    sentence_id,
    word_ids
from stored_sentences
inner join any_phrase using (corpus_id)
