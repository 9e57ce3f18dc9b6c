-- Each document's words, inside quotation marks and outside.
--
-- Grain: two rows per document
-- Takes: corpus_ids, has_quotations
with quoted_sentences as (
    select
        corpus_id,
        sentence_id,
        sum(last_position - first_position + 1) as words
    from stored_quotations
    where {{ "true" if has_quotations else "false" }}
    group by corpus_id, sentence_id
),

quoted as (
    select
        corpus_id,
        document_id,
        sum(words) as quoted_words
    from stored_sentences
    inner join quoted_sentences using (corpus_id, sentence_id)
    group by corpus_id, document_id
)

select
    corpus_id,
    document_id,
    unnest([false, true]) as in_quote,
    unnest([words - coalesce(quoted_words, 0), coalesce(quoted_words, 0)])::bigint as words
from stored_documents
left join quoted using (corpus_id, document_id)
where list_contains({{ corpus_ids }}, corpus_id)
