-- B's F less A's. A class that neither the gold nor a system has scores 0.
--
-- Grain: one row per resample and class
-- Takes: figures, a, b
select
    resample,
    class,
    max(gold) as gold,
    coalesce(max(f1) filter (where system = {{ a }}), 0) as f1_a,
    coalesce(max(f1) filter (where system = {{ b }}), 0) as f1_b,
    f1_b - f1_a as difference
from {{ figures }}
group by resample, class
