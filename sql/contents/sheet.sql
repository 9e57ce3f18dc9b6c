-- A sheet with typed columns.
--
-- Takes: sheet, types (each column's)
{% from "macros/cells.jinja" import typed %}
select
{% for name, type in types.items() %}
    {{ typed("cells[" ~ literal(name) ~ "]", type) }}
        as {{ identifier(name) }}{{ "," if not loop.last }}
{% endfor %}
from {{ sheet }}
