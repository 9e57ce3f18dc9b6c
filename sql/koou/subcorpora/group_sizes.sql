-- Grain: one row per group that has words or, if sizes are unknown, that has a selected row
-- Takes: selected, segments (selected alike; NULL if the groups have no size)
{% if segments %}
select
    grouped,
    sum(words)::bigint as words
from {{ segments }}
group by grouped
having sum(words) > 0
{% else %}
select distinct
    grouped,
    null::bigint as words
from {{ selected }}
{% endif %}
