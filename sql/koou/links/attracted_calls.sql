-- What the corpus says that each unlisted trigger calls for: one set of families for all the parts of a query.
--
-- Grain: one row per unlisted trigger and family
-- Takes: attraction, listed, families
select
    merged_trigger,
    family,
    family as counted_as,
    reach,
    min(turn) as precedence,
    null::varchar as marker
from {{ attraction }}
inner join {{ families }} using (family)
anti join {{ listed }} using (merged_trigger)
group by merged_trigger, family, reach
