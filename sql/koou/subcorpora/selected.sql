-- Applies --where and --group-by. Rows are packed into a struct meanwhile, so that the user's expressions
-- see only their own columns.
--
-- Grain: one row per selected row, with the struct `grouped`
-- Takes: rows (corpus_id, document_id), columns (where each comes from, by name), fields, condition, groups
with visible as (
    select
    {% for name, source in columns.items() %}
        {{ source }} as {{ identifier(name) }},
    {% endfor %}
        koousql_row
    from {{ rows }} as koousql_row  -- noqa: AL05
    inner join {{ fields }} as koousql_fields using (corpus_id, document_id)  -- noqa: AL05
)

select
    unnest(koousql_row),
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
