-- The union of every ranking's top N (§4.2).
--
-- Grain:  one row per trigger and response
-- Reads:  rankings, evaluated
-- Params: top (0 is all)
select distinct
    trigger,
    response
from rankings
inner join evaluated using (trigger_id)
where {{ bind("top") }} = 0 or rank <= {{ bind("top") }}
