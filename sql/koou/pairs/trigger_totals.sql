-- a + c: the sentences that have each trigger.
--
-- Grain: one row per trigger
-- Takes: first_uses
select
    trigger_id,
    count(*) as sentences
from {{ first_uses }}
group by trigger_id
