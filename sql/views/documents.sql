-- One row per document. Read its metadata with metadata ->> 'author'. kana is 'old' or 'new'.
select
    corpus,
    d.document_id,
    d.document,
    s.source,
    d.metadata,
    d.sentences,
    d.words,
    d.kana
from stored_documents as d
inner join stored_sources as s using (corpus_id, source_id)
inner join corpora using (corpus_id)
