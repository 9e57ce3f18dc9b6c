-- Grain: one row per pair that counts as correct
-- Takes: verdicts
select *
from {{ verdicts }}
where is_correct
