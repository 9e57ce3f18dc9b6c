-- Grain: one row per sentence that has one of the rarest word types
-- Takes: sentences, symbols
with words as (
    select
        *,
        unnest(word_ids) as word_id
    from {{ sentences }}
)

select distinct on (sentence_id) * exclude (word_id)
from words
where word_id in (select word_id from {{ symbols }} where is_rarest)
