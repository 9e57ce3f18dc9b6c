-- Grain: one row per match, as a use of a trigger that is counted on demand
-- Takes: matches, trigger_id
select
    {{ trigger_id }} as trigger_id,
    sentence_id,
    first_position,
    last_position,
    1::smallint as spelling
from {{ matches }}
