-- Spearman's ρ between measures (§5.2): Pearson's r of ranks, where equal scores share their mean rank and
-- undefined ones tie for last. It is NULL where a measure gives all of a trigger's pairs one score.
-- A text that is split into words in several ways takes part once, in its commonest split.
--
-- Grain: one row per trigger and two measures, the earlier first
-- Takes: cells, evaluated, compared (trigger, response), measures
{% from "macros/measures.jinja" import formulas %}
with real_cells as materialized (
    select
        trigger_id,
        response,
        a::double as a,
        b::double as b,
        c::double as c,
        d::double as d
    from {{ cells }}
    inner join {{ evaluated }} using (trigger_id)
    semi join {{ compared }} using (trigger, response)
    qualify row_number() over (partition by trigger_id, response order by a desc, words) = 1
),

measured as (
    select
        trigger_id,
        response,
        unnest(range(1, {{ measures | length }} + 1)) as measure_id,
        unnest([
        {% for name in measures %}
            {{ formulas[name]() }}{{ "," if not loop.last }}
        {% endfor %}
        ]) as score
    from real_cells
),

centred as materialized (
    select
        *,
        rank() over (partition by trigger_id, measure_id order by score desc nulls last)
        + (count(*) over (partition by trigger_id, measure_id, score) - 1) / 2
        - (count(*) over (partition by trigger_id, measure_id) + 1) / 2 as deviation
    from measured
)

select
    trigger_id,
    one.measure_id as id_a,
    other.measure_id as id_b,
    count(*) as pairs,
    sum(one.deviation * other.deviation)
    / nullif(sqrt(sum(one.deviation * one.deviation) * sum(other.deviation * other.deviation)), 0) as rho
from centred as one
inner join centred as other using (trigger_id, response)
where one.measure_id < other.measure_id
group by all
