-- Grain: one row per sentence that has one of a few word types
-- Takes: sentences, ids
select *
from {{ sentences }}
where false{% for id in ids %} or list_contains(word_ids, {{ id }}){% endfor %}
