-- The commonest endings of each family.
--
-- Grain: one row per trigger and ending
-- Takes: profile, per_family
select
    trigger,
    family,
    ending,
    uses,
    share
from {{ profile }}
qualify row_number() over (partition by trigger, family order by rank) <= {{ per_family }}
order by trigger, rank
