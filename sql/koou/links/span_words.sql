-- Grain: one row per distinct run of words and word in it
-- Takes: spans, word_symbols
with runs as (
    select distinct
        corpus_id,
        ids
    from {{ spans }}
),

words as (
    select
        *,
        unnest(ids) as word_id,
        generate_subscripts(ids, 1) as position
    from runs
)

select
    words.*,
    modern_surface as surface,
    lemma,
    reading,
    pos,
    shown
from words
inner join stored_word_types using (corpus_id, word_id)
inner join {{ word_symbols }} using (corpus_id, word_id)
