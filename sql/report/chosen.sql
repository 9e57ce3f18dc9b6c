-- A random sample of each family's uses, and a smaller one of each ending that the page shows.
--
-- Grain: one row per use
-- Takes: linked, shown_endings, per_family, per_ending
with of_families as (
    select
        trigger,
        family,
        list_max(min(draw, {{ per_family }})) as last_of_family
    from {{ linked }}
    group by trigger, family
),

of_endings as (
    select
        trigger,
        family,
        ending,
        list_max(min(draw, {{ per_ending }})) as last_of_ending
    from {{ linked }}
    semi join {{ shown_endings }} using (trigger, family, ending)
    group by trigger, family, ending
)

select
    linked.*,
    draw <= last_of_family as is_for_family
from {{ linked }} as linked
inner join of_families using (trigger, family)
left join of_endings using (trigger, family, ending)
where draw <= greatest(last_of_family, last_of_ending)
