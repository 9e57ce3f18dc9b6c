-- The documents with these file names, in the corpora that have a use, each with its sentences in order.
--
-- Grain: one row per document
-- Takes: names, identified
with named as (
    select
        corpus_id,
        document_id,
        corpus,
        document,
        parse_filename(document) as name
    from stored_documents
    inner join stored_corpora using (corpus_id)
    semi join {{ identified }} using (corpus_id)
    where name in (select unnest({{ names }}))
)

select
    named.*,
    list_sort(list(struct_pack(id := sentence_id, text))) as sentences
from stored_sentences
inner join named using (corpus_id, document_id)
group by all
order by corpus_id, document_id
