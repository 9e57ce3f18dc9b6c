-- Documents with their metadata as typed columns.
--
-- Grain: one row per document
-- Takes: documents, metadata (its fields, each with its key, name and type)
{% from "macros/cells.jinja" import typed %}
select
{% for field in metadata %}
    {{ typed("documents.field[" ~ literal(field.key) ~ "]", field.type) }} as {{ identifier(field.name) }},
{% endfor %}
    corpus_id,
    document_id,
    corpus,
    document,
    kana
from {{ documents }} as documents
