-- A result made safe to export. A spreadsheet would run a cell that starts like a formula,
-- and JSON has no NaN.
--
-- Takes: columns (those of the table `result`, where they are named c0, c1, ...)
select
{% for column in columns %}
    {% set cell = "c" ~ loop.index0 %}
    {% if column.is_text %}
    if(regexp_matches({{ cell }}, '^[\t\r\n ]*[=+@-]'), '''' || {{ cell }}, {{ cell }})
    {% elif column.is_float %}
    if(isfinite({{ cell }}), {{ cell }}, null)
    {% else %}
    {{ cell }}
    {% endif %}
        as {{ identifier(column.name) }}{{ "," if not loop.last }}
{% endfor %}
from result
