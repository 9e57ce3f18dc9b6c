-- How often the links agree with a coded sheet: in the family, and in the ending as written.
--
-- Grain: one row per trigger, and ALL
-- Takes: selected
{% from "macros/statistics.jinja" import wilson %}
with counts as (
    select
        coalesce(trigger, 'ALL') as name,
        grouping(trigger) as is_total,
        min(place) as place,
        count(*) as uses,
        count(*) filter (where family = linked_family) as same_family,
        count(*) filter (where ending in (linked_ending, spelled)) as same_ending
    from {{ selected }}
    group by rollup (trigger)
    having count(*) > 0
)

select
    name as trigger,
    uses,
    same_family as correct,
    same_family / uses as accuracy,
    {{ wilson("same_family", "uses", "-") }} as accuracy_low,
    {{ wilson("same_family", "uses", "+") }} as accuracy_high,
    same_ending / uses as same_ending
from counts
order by is_total, place, name
