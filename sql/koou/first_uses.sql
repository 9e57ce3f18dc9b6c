-- Sorted and narrowed to match the windows, which makes their join a fifth faster.
--
-- Grain: one row per trigger and sentence that has it
-- Reads: uses
select
    trigger_id,
    sentence_id::uinteger as sentence_id,
    min(last_position)::usmallint as trigger_end
from uses
group by all
order by sentence_id
