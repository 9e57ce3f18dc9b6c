-- Documents that a metadata table cannot tell apart share a key.
--
-- Grain: one row per document
-- Takes: documents, fields (those that the table reads), by_name (whether it names documents)
select
    documents.*,
    source,
    {{ "document" if by_name else "''" }} as key_document,
    to_json(map_from_entries(list_filter(map_entries(field), lambda entry: list_contains({{ fields }}::varchar[], entry.key))))::varchar
        as key_fields,
    dense_rank() over (order by source, key_document, key_fields) as key
from {{ documents }} as documents
inner join stored_sources using (corpus_id, source_id)
