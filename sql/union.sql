-- Takes: parts (relations with the same columns)
{% for part in parts %}
{{ "union all by name " if not loop.first }}from {{ part }}
{% endfor %}
