-- One row per surface, lemma and part of speech, with its count and its rate per million words.
with places as (
    select
        corpus_id,
        unnest(word_ids) as word_id
    from stored_sentences
    semi join corpora using (corpus_id)
),

counts as (
    select
        corpus_id,
        word_id,
        count(*) as uses
    from places
    group by corpus_id, word_id
)

select
    corpus,
    surface,
    lemma,
    pos,
    sum(counts.uses)::bigint as uses,
    1e6 * sum(counts.uses) / any_value(corpora.words) as per_million
from counts
inner join stored_word_types using (corpus_id, word_id)
inner join corpora using (corpus_id)
group by corpus, surface, lemma, pos
