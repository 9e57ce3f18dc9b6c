-- The corpora of a database, with their sizes.
--
-- Grain: one row per corpus
with sizes as (
    select
        corpus_id,
        count(*) as documents,
        sum(sentences)::bigint as sentences,
        sum(words)::bigint as words
    from stored_documents
    group by corpus_id
)

select
    corpus_id,
    corpus,
    dictionary,
    dictionary_version,
    tagset,
    settings,
    documents,
    sentences,
    words
from stored_corpora
inner join sizes using (corpus_id)
order by corpus_id
