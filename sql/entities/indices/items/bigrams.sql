-- Grain: one row per mention and pair of neighbouring characters in it, its two edges included
-- Takes: characters
with pairs as (
    select
        *,
        item || lead(item, 1, '[EOE]') over in_mention as with_next,
        if(row_number() over in_mention = 1, ['[BOE]' || item], []) as opening
    from {{ characters }}
    window in_mention as (partition by mention_id order by place, nth)
)

select
    corpus_id,
    sentence_id,
    mention_id,
    class,
    'bigram' as kind,
    unnest(list_append(opening, with_next)) as item,
    place,
    nth
from pairs
