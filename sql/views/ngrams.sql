-- The sequences of `gram_size` surfaces inside sentences that occur `min_uses` times or more, the commonest first.
--
-- Takes: corpus_id
with lookup as (
    select list(surface_id order by word_id) as surface_id_of
    from stored_word_types
    where corpus_id = {{ corpus_id }}
),

-- Apart from the ids, since a lookup is copied whole for every batch of rows.
texts as (
    select list(surface order by word_id) as surface_of
    from stored_word_types
    where corpus_id = {{ corpus_id }}
),

surfaces as (
    select list_transform(word_ids, lambda id: surface_id_of[id]) as ids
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

-- Numbers group much faster than lists, so the first three words have columns of their own.
counts as (
    select
        ids[start] as first_id,
        if(gram_size >= 2, ids[start + 1], 0) as second_id,
        if(gram_size >= 3, ids[start + 2], 0) as third_id,
        if(gram_size >= 4, ids[start + 3:start + gram_size - 1], null) as other_ids,
        count(*) as uses
    from starts
    group by all
    having count(*) >= min_uses
)

select
    array_to_string(list_select(surface_of, list_concat([first_id, second_id, third_id], other_ids)[:gram_size]), ' ') as words,
    uses
from counts
cross join texts
order by uses desc, words
