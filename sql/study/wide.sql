-- Families across, with totals. With groups each trigger has its own total row; without, all share one.
--
-- Reads:  family_counts
-- Params: family_names; structure: selection, headings (in the names' order), as_shares
{% set total_of = "grouped" if selection.groups else "trigger" %}
select
    {{ "trigger" if selection.groups else "coalesce(trigger, 'TOTAL')" }} as trigger,
{% for name in selection.groups %}
    if(grouping(grouped) = 1, {{ "'TOTAL'" if loop.first else "null" }}, grouped.{{ identifier(name) }}::varchar)
        as {{ identifier(name) }},
{% endfor %}
{% for heading in headings %}
    coalesce(sum(uses) filter (where family = {{ bind("family_names") }}[{{ loop.index }}]), 0)::bigint
    {{ "/ sum(uses)" if as_shares }} as {{ identifier(heading) }},
{% endfor %}
    sum(uses)::bigint as total
from family_counts
group by {{ "trigger, " if selection.groups }}rollup ({{ total_of }})
having count(*) > 0
order by
{% if selection.groups %}
    min(min(place)) over (partition by family_counts.trigger), family_counts.trigger, grouping(grouped), grouped
{% else %}
    grouping(family_counts.trigger), min(place), family_counts.trigger
{% endif %}
