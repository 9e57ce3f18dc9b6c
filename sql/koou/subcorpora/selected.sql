-- Applies --where and --group-by. Rows are packed into a struct meanwhile, so that the user's expressions
-- see only their own columns.
--
-- Grain: one row per selected row, with the struct `grouped`
-- Takes: rows (corpus_id, document_id), columns (expressions over a row, by name), fields, condition, groups
with visible as (
    select
        item as koousql_item,
    {% for name, expression in columns.items() %}
        item.{{ expression }} as {{ identifier(name) }},
    {% endfor %}
        fields.* exclude (corpus_id, document_id)
    from {{ rows }} as item
    inner join {{ fields }} as fields using (corpus_id, document_id)
)

select
    unnest(koousql_item),
{% if groups %}
    struct_pack(
    {% for name, expression in groups.items() %}
        {{ identifier(name) }} := ({{ expression }}){{ "," if not loop.last }}
    {% endfor %}
    ) as grouped
{% else %}
    0 as grouped
{% endif %}
from visible
where (
    {{ condition }}
)
