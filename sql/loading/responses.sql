-- Grain: one row per response
-- Reads: response_totals
select
{% for index in range(1, 6) %}
    coalesce(w{{ index }}, 0) as w{{ index }},
{% endfor %}
    sentences
from response_totals
