-- The words that are triggers or quotation marks, found in one pass.
--
-- Grain: one row per such word
-- Takes: sentences, vocabulary
with lookup as (
    select list(if(trigger_kind is not null or quotes_opened <> 0, word_id, 0) order by word_id) as marked_of
    from {{ vocabulary }}
),

words as (
    select
        sentence_id,
        document_id,
        is_repeat,
        unnest(list_select(marked_of, word_ids)) as word_id,
        generate_subscripts(word_ids, 1)::integer as position
    from {{ sentences }}
    cross join lookup
)

select *
from words
where word_id > 0
