-- Where each trigger is first used in each sentence that has it.
--
-- Grain: one row per trigger and sentence
-- Takes: uses
select
    trigger_id,
    sentence_id,
    min(first_position) as first_position,
    min(last_position) as last_position
from {{ uses }}
group by all
