-- For every ending and every family, the triggers that `query triggers --ending` ranks first.
--
-- Grain: one row per name and trigger; `ending` is the trigger's own spelling of it, and NULL for a family
-- Takes: linked, ending_names, min_uses, top
{% from "macros/families.jinja" import is_unlinked %}
{% from "macros/statistics.jinja" import strength %}
with totals as (
    select
        trigger,
        count(*) as total
    from {{ linked }}
    group by trigger
    having total >= {{ min_uses }}
),

named as (
    select
        trigger,
        family,
        ending,
        expected,
        coalesce(ending_names.name, ending) as ending_name
    from {{ linked }}
    left join {{ ending_names }} as ending_names on ending = ending_names.spelling
    where not {{ is_unlinked("family") }}
),

counts as (
    select
        trigger,
        family,
        grouping(ending_name) = 1 as is_family,
        coalesce(ending_name, family) as name,
        min(ending) as own_spelling,
        count(*) as taken,
        avg(expected) as chance
    from named
    group by trigger, family, rollup (ending_name)
),

scored as (
    select
        *,
        {{ strength("taken", "total", "chance") }} as strength
    from counts
    inner join totals using (trigger)
    qualify row_number() over (partition by trigger, is_family, name order by taken desc, family) = 1
)

select
    name,
    trigger,
    family,
    if(is_family, null, own_spelling) as ending,
    total as uses,
    taken,
    taken / total as share,
    row_number() over (partition by is_family, name order by strength desc, total desc, trigger) as rank
from scored
qualify rank <= {{ top }}
order by is_family, name, rank
