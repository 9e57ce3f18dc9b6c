-- Grain: one row per document, with its metadata as a map of texts
-- Takes: corpus_ids
select
    corpus_id,
    document_id,
    source_id,
    corpus,
    document,
    kana,
    from_json(metadata, '"MAP(VARCHAR, VARCHAR)"') as field
from stored_documents
inner join stored_corpora using (corpus_id)
where list_contains({{ corpus_ids }}, corpus_id)
