-- study/family_counts for the groups with the most uses, and the triggers that have several families there.
--
-- Grain:  one row per trigger, group and family
-- Params: groups_shown; structure: items, selection
with counts as materialized (
    {{ subquery("study/family_counts") }}
),

largest as (
    select
        grouped,
        count(*) over () as all_groups
    from counts
    group by grouped
    order by sum(uses) desc, grouped
    limit {{ bind("groups_shown") }}
)

select *
from counts
inner join largest using (grouped)
qualify count(distinct family) over (partition by trigger) > 1
