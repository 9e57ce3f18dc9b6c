-- Grain: one row per mention and word in it
-- Takes: spans, words
with covered as (
    select
        corpus_id,
        sentence_id,
        mention_id,
        class,
        unnest(range(start_offset, stop_offset))::integer as start_offset
    from {{ spans }}
)

select
    corpus_id,
    sentence_id,
    mention_id,
    class,
    position,
    word
from {{ words }}
inner join covered using (corpus_id, sentence_id, start_offset)
