-- The sequences of `gram_size` surfaces inside sentences that occur `min_uses` times or more, the commonest first.
--
-- Takes: corpus_id
with lookup as materialized (
    select
        list(surface_id order by word_id) as surface_id_of,
        list(surface order by word_id) as surface_of
    from stored_word_types
    where corpus_id = {{ corpus_id }}
),

surfaces as (
    select list_select(surface_id_of, word_ids) as ids
    from stored_sentences
    cross join lookup
    where corpus_id = {{ corpus_id }}
),

starts as (
    select
        ids,
        unnest(range(1, len(ids) - gram_size + 2)) as start
    from surfaces
),

counts as (
    select
        ids[start:start + gram_size - 1] as gram,
        count(*) as uses
    from starts
    group by gram
    having count(*) >= min_uses
)

select
    array_to_string(list_select(surface_of, gram), ' ') as words,
    uses
from counts
cross join lookup
order by uses desc, words
