-- One score with the rankings across, as the paper prints it.
--
-- Grain:     one row per trigger (and MEAN) and N
-- Params:    measures
-- Structure: score (a column of evaluation/precision)
with long as (
    {{ subquery("evaluation/precision") }}
)

select
    trigger,
    top,
{% for name in measures %}
    max({{ identifier(score) }}) filter (where measure = ({{ bind("measures") }})[{{ loop.index }}])
        as {{ identifier(name) }}{{ "," if not loop.last }}
{% endfor %}
from long
left join evaluated using (trigger)
group by trigger, top, place
order by place nulls last, top = 0, top
