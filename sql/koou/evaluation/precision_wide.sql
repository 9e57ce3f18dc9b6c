-- One score with the rankings across, as the paper prints it.
--
-- Grain: one row per trigger (and MEAN) and N
-- Takes: long (evaluation/precision), evaluated, measures, score (one of its columns)
select
    trigger,
    top,
{% for name in measures %}
    max({{ score }}) filter (where measure = {{ literal(name) }})
        as {{ identifier(name) }}{{ "," if not loop.last }}
{% endfor %}
from {{ long }}
left join {{ evaluated }} using (trigger)
group by trigger, top, place
order by place nulls last, top = 0, top
