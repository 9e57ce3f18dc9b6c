-- The share of uses that would have each family in reach by chance. The rules' usual share counts
-- as 200 sentences, so it stands in where a corpus is small.
--
-- Grain: one row per family
-- Takes: in_reach, totals, families
with background as (
    select *
    from {{ in_reach }}
    where trigger_id = 0
)

select
    family,
    (coalesce(uses, 0) + 200 * usual_share) / (200 + coalesce((select uses from {{ totals }} where trigger_id = 0), 0))
        as expected
from {{ families }}
left join background using (family)
