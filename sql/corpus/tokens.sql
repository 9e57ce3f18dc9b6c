-- One row per word. Its characters are [start_offset, stop_offset) of the sentence's text.
--
-- Reads: the table that `sentences` names (corpus_id, document_id, sentence_id, word_ids)
with places as (
    select
        corpus_id,
        document_id,
        sentence_id,
        unnest(word_ids) as word_id,
        generate_subscripts(word_ids, 1)::integer as position
    from {{ sentences }}
),

words as (
    select
        *,
        sum(gap + length(surface)) over (
            partition by corpus_id, document_id, sentence_id order by position rows unbounded preceding
        )::integer as stop_offset
    from places
    inner join stored_word_types using (corpus_id, word_id)
)

select
    *,
    (stop_offset - length(surface))::integer as start_offset
from words
