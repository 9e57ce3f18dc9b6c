-- The commonest endings of each family, and those that a search can lead to.
--
-- Grain: one row per trigger and ending
-- Takes: profile, announcers, per_family
select
    trigger,
    family,
    ending,
    uses,
    share,
    row_number() over (partition by trigger, family order by rank) <= {{ per_family }} as is_common
from {{ profile }}
qualify is_common or (trigger, family, ending) in (
    select (announcers.trigger, announcers.family, announcers.ending)
    from {{ announcers }} as announcers
    where announcers.ending is not null
)
order by trigger, rank
