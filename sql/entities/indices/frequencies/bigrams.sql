-- n of each pair of characters, inside words and across them. One with an edge mark is counted at the edges of words.
--
-- Grain: one row per corpus and bigram
-- Takes: vocabulary, words
with bigrams as (
    select
        corpus_id,
        unnest(['[BOE]' || item[1], item[-1] || '[EOE]'] || list_transform(range(1, length(item)), lambda nth: item[nth:nth + 1])) as pair,
        corpus_count as n
    from {{ vocabulary }}
    union all
    select
        corpus_id,
        word[-1] || lead(word[1]) over (partition by corpus_id, sentence_id order by position) as pair,
        1 as n
    from {{ words }}
)

select
    corpus_id,
    'bigram' as kind,
    pair as item,
    sum(n)::bigint as corpus_count
from bigrams
group by corpus_id, pair
