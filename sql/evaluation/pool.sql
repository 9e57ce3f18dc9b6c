-- The sheet to judge. It is in code point order and has no figure, so it does not tell which ranking
-- found a row.
--
-- Grain:     one row per pair; where judges have labelled it, one per judge
-- Reads:     sheet_rows, evaluated
-- Structure: examples (0 leaves them out), shows_judge, own_columns (the user's, from the gold tables)
{% if examples %}
with shown as (
    {{ subquery("evaluation/examples") }}
)

{% endif %}
select
    sheet_rows.name as trigger,
    response,
    case when is_correct then '○' when not is_correct then '×' end as label,
{% if shows_judge %}
    judge,
{% endif %}
{% for name in own_columns %}
    added[{{ loop.index }}] as {{ identifier(name) }},
{% endfor %}
    {{ "shown.examples" if examples else "null::varchar" }} as examples
from sheet_rows
{% if examples %}
left join shown using (trigger, response)
{% endif %}
left join evaluated using (trigger)
order by evaluated.place nulls last, sheet_rows.trigger, response, sheet_rows.place
