-- What one of two systems predicts and the other does not. The one is right if that is a mention, and else the other.
--
-- Grain: one row per span and class
-- Takes: judged, a, b
select
    sentence_id,
    start_offset,
    stop_offset,
    class,
    is_correct as is_mention,
    min(system) as predicted_by,
    if(is_correct = (predicted_by = {{ a }}), {{ a }}, {{ b }}) as right_system
from {{ judged }}
where not is_ignored
group by sentence_id, start_offset, stop_offset, class, is_correct
having count(distinct system) = 1
