-- Documents with their metadata as typed columns.
--
-- Grain:  one row per document
-- Params: corpus_ids, field_keys; structure: fields (name and type, in the keys' order)
with documents as (
    select
        corpus_id,
        document_id,
        corpus,
        document,
        from_json(metadata, '"MAP(VARCHAR, VARCHAR)"') as field
    from stored_documents
    inner join stored_corpora using (corpus_id)
    where list_contains({{ bind("corpus_ids") }}, corpus_id)
)

select
{% for field in fields %}
    nullif(field[{{ bind("field_keys") }}[{{ loop.index }}]], '')::{{ field.type }} as {{ identifier(field.name) }},
{% endfor %}
    corpus_id,
    document_id,
    corpus,
    document
from documents
