-- The commonest endings of each family.
--
-- Grain:  one row per trigger and ending
-- Params: endings_shown (per family); structure: items, selection
with profile as (
    {{ subquery("endings/profile", by_family=false) }}
)

select
    trigger,
    family,
    ending,
    uses,
    share
from profile
qualify row_number() over (partition by trigger, family order by rank) <= {{ bind("endings_shown") }}
order by trigger, rank
