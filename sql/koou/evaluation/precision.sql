-- Tables 1 to 3. In MEAN the scores are means over triggers and the counts are totals.
--
-- Grain: one row per trigger (and MEAN), ranking and N
-- Takes: scores, evaluated, measures
{% from "macros/statistics.jinja" import wilson %}
with with_means as (
    select
        if(grouping(place) = 1, 'MEAN', any_value(trigger)) as name,
        place as trigger_place,
        measure_id,
        top,
    {% for score in ["precision", "recall", "r_precision", "average_precision"] %}
        avg({{ score }} order by place) as {{ score }},
    {% endfor %}
    {% for count in ["unjudged", "correct", "listed", "gold", "unjudged_in_r"] %}
        sum({{ count }})::bigint as {{ count }},
    {% endfor %}
        -- The size of one sample that is as certain as this mean: the sum of N, where N is the same.
        pow(count(n), 2) / sum(1 / n order by place) as trials
    from {{ scores }}
    inner join {{ evaluated }} using (trigger_id)
    group by measure_id, top, rollup (place)
)

select
    name as trigger,
    ({{ literal(measures) }})[measure_id] as measure,
    top,
    precision,
    if(trials is null, null, {{ wilson("(precision * trials)", "trials", "-") }}) as precision_low,
    if(trials is null, null, {{ wilson("(precision * trials)", "trials", "+") }}) as precision_high,
    recall,
    r_precision,
    average_precision,
    unjudged,
    correct,
    listed,
    gold,
    unjudged_in_r
from with_means
order by trigger_place nulls last, measure_id, top = 0, top
