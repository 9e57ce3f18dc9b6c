-- The uses of every corpus of a query.
--
-- Structure: use_tables
{% for name in use_tables %}
{{ "union all by name " if not loop.first }}from {{ name }}
{% endfor %}
