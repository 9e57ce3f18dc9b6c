-- The shares of each trigger's commonest endings or families, in every group that has uses. A share of 0 has its row.
--
-- Grain: one row per trigger, group and label; `total` is the group's uses
-- Takes: counts (as family_counts, with any ending), groups, label (family or ending), most (labels of a trigger)
{% from "macros/groups.jinja" import group_columns %}
{% from "macros/statistics.jinja" import wilson %}
with cells as materialized (
    select
        trigger,
        grouped,
        family,
        {{ label }} as label,
        min(place) as place,
        sum(uses)::bigint as uses
    from {{ counts }}
    group by all
),

totals as (
    select
        trigger,
        grouped,
        min(place) as place,
        sum(uses)::bigint as total
    from cells
    group by all
),

commonest as (
    select
        trigger,
        family,
        label,
        row_number() over (partition by trigger order by sum(uses) desc, label, family) as rank
    from cells
    group by trigger, family, label
    qualify rank <= {{ most }}
),

complete as (
    select
        totals.*,
        commonest.* exclude (trigger),
        coalesce(cells.uses, 0) as uses
    from totals
    inner join commonest using (trigger)
    left join cells using (trigger, grouped, family, label)
)

select
    trigger,
    {{ group_columns(groups) }}
    label as ending,
    family,
    uses,
    total,
    uses / total as share,
    {{ wilson("uses", "total", "-") }} as share_low,
    {{ wilson("uses", "total", "+") }} as share_high
from complete
order by min(place) over (partition by trigger), trigger, rank, grouped
