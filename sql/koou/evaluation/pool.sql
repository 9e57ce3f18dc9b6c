-- The sheet to judge. It is in code point order and has no figure, so it does not tell which ranking
-- found a row.
--
-- Grain: one row per pair; where judges have labelled it, one per judge
-- Takes: sheet_rows, evaluated, shown (their examples, or NULL), shows_judge, own_columns (the user's, from the gold tables)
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
    {{ "examples" if shown else "null::varchar" }} as examples
from {{ sheet_rows }} as sheet_rows
{% if shown %}
left join {{ shown }} using (trigger, response)
{% endif %}
left join {{ evaluated }} as evaluated using (trigger)
order by evaluated.place nulls last, sheet_rows.trigger, response, sheet_rows.place
