-- Table 4 as a symmetric matrix.
--
-- Grain: one row per measure
-- Takes: mean_correlations, measures
with both_ways as (
    select
        *,
        unnest([id_a, id_b]) as measure_id
    from {{ mean_correlations }}
)

select
    ({{ literal(measures) }})[measure_id] as measure,
{% for name in measures %}
    if(measure_id = {{ loop.index }}, 1, max(rho) filter (where {{ loop.index }} in (id_a, id_b)))
        as {{ identifier(name) }}{{ "," if not loop.last }}
{% endfor %}
from both_ways
group by measure_id
order by measure_id
