-- Documents with their metadata as typed columns.
--
-- Grain: one row per document
-- Takes: documents, metadata (its fields, each with its key, name and type)
{% from "macros/cells.jinja" import typed %}
with texts as (
    select
{% for field in metadata %}
        field[{{ literal(field.key) }}] as text_{{ loop.index }},
{% endfor %}
        corpus_id,
        document_id,
        corpus,
        document,
        kana
    from {{ documents }}
)

select
{% for field in metadata %}
    {{ typed("texts.text_" ~ loop.index, field.type) }} as {{ identifier(field.name) }},
{% endfor %}
    corpus_id,
    document_id,
    corpus,
    document,
    kana
from texts
