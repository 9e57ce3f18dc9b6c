-- The profile as a ranking: each trigger's endings by their uses. Ties rank by code point.
--
-- Grain: one row per trigger and response
-- Takes: linked
select
    trigger_id,
    response,
    row_number() over (partition by trigger_id order by count(*) desc, response) as rank
from {{ linked }}
group by trigger_id, response
