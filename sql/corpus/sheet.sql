-- A sheet with typed columns.
--
-- Params: field_keys; structure: table, fields (name and type, in the keys' order)
select
{% for field in fields %}
    nullif(cells[{{ bind("field_keys") }}[{{ loop.index }}]], '')::{{ field.type }}
        as {{ identifier(field.name) }}{{ "," if not loop.last }}
{% endfor %}
from {{ table }}
