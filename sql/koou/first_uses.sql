-- Grain: one row per trigger and sentence that has it
-- Reads: uses
select
    trigger_id,
    sentence_id,
    min(last_position) as trigger_end
from uses
group by trigger_id, sentence_id
