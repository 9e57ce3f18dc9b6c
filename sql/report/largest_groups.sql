-- The families' counts for the groups with the most uses, and the triggers that have several families there.
--
-- Grain: one row per trigger, group and family
-- Takes: counts, groups_shown
with largest as (
    select
        grouped,
        count(*) over () as all_groups
    from {{ counts }}
    group by grouped
    order by sum(uses) desc, grouped
    limit {{ groups_shown }}
)

select *
from {{ counts }}
inner join largest using (grouped)
qualify count(distinct family) over (partition by trigger) > 1
