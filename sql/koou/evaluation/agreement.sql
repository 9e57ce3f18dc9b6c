-- Table 4 as rows.
--
-- Grain: one row per two measures; with per_trigger, per trigger (and MEAN) too
-- Takes: mean_correlations, correlations, evaluated, measures, per_trigger
with all_rows as (
    select
        'MEAN' as trigger,
        null::bigint as place,
        *
    from {{ mean_correlations }}
{% if per_trigger %}
    union all by name
    from {{ correlations }}
    inner join {{ evaluated }} using (trigger_id)
{% endif %}
)

select
{% if per_trigger %}
    trigger,
{% endif %}
    ({{ literal(measures) }})[id_a] as measure_a,
    ({{ literal(measures) }})[id_b] as measure_b,
    rho,
{% if not per_trigger %}
    rho_min,
    rho_max,
    triggers,
{% endif %}
    pairs
from all_rows
order by place nulls last, id_a, id_b
