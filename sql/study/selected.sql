-- Applies --where and --group-by. Rows are packed into a struct meanwhile, so that the user's expressions
-- see only their own columns.
--
-- Grain:     one row per selected row of `items` (corpus_id, document_id, in_quote), with the struct `grouped`
-- Reads:     document_fields
-- Structure: items (a template), selection (where, groups), added (columns of a coded sheet)
with items as (
    {{ subquery(items) }}
){% if selection.is_made %},

visible as (
    select
        items as koousql_item,
        items.in_quote,
    {% for name, place in added.items() %}
        items.added[{{ place }}] as {{ identifier(name) }},
    {% endfor %}
        document_fields.* exclude (corpus_id, document_id)
    from items
    inner join document_fields using (corpus_id, document_id)
)

select
    unnest(koousql_item),
    {% if selection.groups %}
    struct_pack(
        {% for name, expression in selection.groups.items() %}
        {{ identifier(name) }} := ({{ expression }}){{ "," if not loop.last }}
        {% endfor %}
    ) as grouped
    {% else %}
    0 as grouped
    {% endif %}
from visible
where (
    {{ selection.where or "true" }}
)
{% else %}


select
    *,
    0 as grouped
from items
{% endif %}
