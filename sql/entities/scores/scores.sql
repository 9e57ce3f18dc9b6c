-- Each figure with its 95% percentile interval.
--
-- Grain: one row per system, part and class
-- Takes: observed, resampled (each of figures), systems, breakdown (what the parts are, if there are any), has_halves
{% from "macros/entities.jinja" import interval %}
with intervals as (
    select
        system,
        part,
        class,
        {{ interval("f1") }},
        {{ interval("precision") }},
        {{ interval("recall") }}
    from {{ resampled }}
    group by system, part, class
)

select
    system,
{% if breakdown %}
    part as {{ breakdown }},
{% endif %}
    class,
    gold,
    predicted,
    correct::{{ "double" if has_halves else "bigint" }} as correct,
    precision,
    recall,
    f1,
    f1 - max(f1) filter (where system = 'MEAN') over (partition by part, class) as f1_vs_mean,
    intervals.* exclude (system, part, class)
from {{ observed }}
left join intervals using (system, part, class)
order by list_position({{ systems }}, system) nulls last, class = 'MACRO', class = 'ALL', class, part
