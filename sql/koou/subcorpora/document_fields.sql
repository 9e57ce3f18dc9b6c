-- Documents with their metadata as typed columns.
--
-- Grain: one row per document
-- Takes: corpus_ids, metadata (its fields, each with its key, name and type)
{% from "macros/cells.jinja" import typed %}
with documents as (
    select
        corpus_id,
        document_id,
        corpus,
        document,
        kana,
        from_json(metadata, '"MAP(VARCHAR, VARCHAR)"') as field
    from stored_documents
    inner join stored_corpora using (corpus_id)
    where list_contains({{ corpus_ids }}, corpus_id)
)

select
{% for field in metadata %}
    {{ typed("documents.field[" ~ literal(field.key) ~ "]", field.type) }} as {{ identifier(field.name) }},
{% endfor %}
    corpus_id,
    document_id,
    corpus,
    document,
    kana
from documents
