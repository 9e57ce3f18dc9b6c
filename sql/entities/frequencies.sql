-- n(x): how often each item occurs in its whole corpus. A bigram with an edge mark is counted at
-- the edges of words.
--
-- Grain:     one row per corpus, kind and item
-- Reads:     words, context_words
-- Structure: kinds
with vocabulary as materialized (
    select
        corpus_id,
        word,
        count(*) as n
    from words
    group by corpus_id, word
),

items as (
    select
        corpus_id,
        'word' as kind,
        word as item,
        n
    from vocabulary
    union all
    select
        corpus_id,
        'character' as kind,
        unnest(string_split(word, '')) as item,
        n
    from vocabulary
{% if "bigram" in kinds %}
    union all
    select
        corpus_id,
        'bigram' as kind,
        unnest(['[BOE]' || word[1], word[-1] || '[EOE]'] || list_transform(range(1, length(word)), lambda nth: word[nth:nth + 1])) as item,
        n
    from vocabulary
    union all
    select
        corpus_id,
        'bigram' as kind,
        word[-1] || lead(word[1]) over (partition by corpus_id, sentence_id order by position) as item,
        1 as n
    from words
{% endif %}
{% if "before" in kinds or "after" in kinds %}
    union all
    select
        corpus_id,
        unnest(['before', 'after']) as kind,
        word as item,
        count(*) as n
    from context_words
    group by corpus_id, word
{% endif %}
)

select
    corpus_id,
    kind,
    item,
    sum(n)::bigint as corpus_count
from items
group by corpus_id, kind, item
