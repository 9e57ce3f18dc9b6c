-- Each use's own text, and its sentence's text before it.
--
-- Grain: one row per use
-- Takes: uses, words
with offsets as (
    select
        id,
        corpus_id,
        sentence_id,
        min(start_offset) as key_start,
        max(stop_offset) as key_stop
    from {{ uses }}
    inner join {{ words }} using (corpus_id, sentence_id)
    where position between first_position and last_position
    group by all
)

select
    id,
    corpus_id,
    sentence_id,
    text[:key_start] as before,
    text[key_start + 1:key_stop] as key
from stored_sentences
inner join offsets using (corpus_id, sentence_id)
