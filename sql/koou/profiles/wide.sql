-- Families across, with totals. With groups each trigger has its own total row; without, all share one.
--
-- Takes: family_counts, groups, headings (each family's), as_shares
{% set total_of = "grouped" if groups else "trigger" %}
select
    {{ "trigger" if groups else "coalesce(trigger, 'TOTAL')" }} as trigger,
{% for name in groups %}
    if(grouping(grouped) = 1, {{ "'TOTAL'" if loop.first else "null" }}, grouped.{{ identifier(name) }}::varchar)
        as {{ identifier(name) }},
{% endfor %}
{% for family, heading in headings.items() %}
    coalesce(sum(uses) filter (where family = {{ literal(family) }}), 0)::bigint
    {{ "/ sum(uses)" if as_shares }} as {{ identifier(heading) }},
{% endfor %}
    sum(uses)::bigint as total
from {{ family_counts }} as family_counts
group by {{ "trigger, " if groups }}rollup ({{ total_of }})
having count(*) > 0
order by
{% if groups %}
    min(min(place)) over (partition by family_counts.trigger), family_counts.trigger, grouping(grouped), grouped
{% else %}
    grouping(family_counts.trigger), min(place), family_counts.trigger
{% endif %}
