-- A sheet with typed columns.
--
-- Takes: sheet, types (each column's)
select
{% for name, type in types.items() %}
    nullif(cells[{{ literal(name) }}], '')::{{ type }}
        as {{ identifier(name) }}{{ "," if not loop.last }}
{% endfor %}
from {{ sheet }}
