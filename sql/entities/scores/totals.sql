-- Grain: one row per system, part and class
-- Takes: tallies
select
    0 as resample,
    system,
    part,
    class,
    sum(gold)::bigint as gold,
    sum(predicted)::bigint as predicted,
    sum(correct) as correct
from {{ tallies }}
group by system, part, class
