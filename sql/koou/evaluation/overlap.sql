-- Table 5. The union of two top-N lists is longer than N, so it must find more than either. a_alone and
-- b_alone are what each ranking finds by itself in a list as long as the union.
--
-- Grain: one row per trigger (and MEAN) and two rankings
-- Takes: judged_ranks, comparisons, evaluated, measures, top (0 is all), has_gold
{% set counts = ["correct_a", "correct_b", "correct_both", "correct_union", "a_alone", "b_alone", "unjudged", "unjudged_alone"] %}
with judged as materialized (
    select *
    from {{ judged_ranks }}
    where {{ top }} = 0 or rank <= 2 * {{ top }}::bigint
),

side_by_side as materialized (
    select
        trigger_id,
        id_a,
        id_b,
        response,
        is_correct,
        min(rank) filter (where measure_id = id_a) as rank_a,
        min(rank) filter (where measure_id = id_b) as rank_b,
        coalesce(rank_a <= {{ top }} or rank_a > 0 and {{ top }} = 0, false) as in_a,
        coalesce(rank_b <= {{ top }} or rank_b > 0 and {{ top }} = 0, false) as in_b
    from judged
    inner join {{ comparisons }} on measure_id in (id_a, id_b)
    group by trigger_id, id_a, id_b, response, is_correct
),

sizes as (
    select
        trigger_id,
        id_a,
        id_b,
        count(*) filter (where in_a and in_b) as rows_both,
        count(*) filter (where in_a or in_b) as rows_union
    from side_by_side
    group by all
),

counted as (
    select
        trigger_id,
        id_a,
        id_b,
        rows_both,
        rows_union,
        count(*) filter (where is_correct and in_a) as correct_a,
        count(*) filter (where is_correct and in_b) as correct_b,
        count(*) filter (where is_correct and in_a and in_b) as correct_both,
        count(*) filter (where is_correct and (in_a or in_b)) as correct_union,
        count(*) filter (where is_correct and rank_a <= rows_union) as a_alone,
        count(*) filter (where is_correct and rank_b <= rows_union) as b_alone,
        count(*) filter (where is_correct is null and (in_a or in_b)) as unjudged,
        count(*) filter (where is_correct is null and least(rank_a, rank_b) <= rows_union) as unjudged_alone
    from side_by_side
    inner join sizes using (trigger_id, id_a, id_b)
    group by all
)

select
    if(grouping(place) = 1, 'MEAN', any_value(trigger)) as trigger,
    ({{ literal(measures) }})[id_a] as measure_a,
    ({{ literal(measures) }})[id_b] as measure_b,
{% for name in (counts[:4] if has_gold else []) + ["rows_both", "rows_union"] + (counts[4:] if has_gold else []) %}
    avg(coalesce({{ name }}, 0)) as {{ name }}{{ "," if not loop.last }}
{% endfor %}
from {{ evaluated }}
cross join {{ comparisons }}
left join counted using (trigger_id, id_a, id_b)
group by id_a, id_b, rollup (place)
order by id_a, id_b, place nulls last
