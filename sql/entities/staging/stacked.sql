-- Takes: parts (relations with the same columns)
{% for part in parts %}
select * from {{ part }}
{{ "union all by name" if not loop.last }}
{% endfor %}
