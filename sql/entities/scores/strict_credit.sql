-- A prediction earns 1 for a mention's very span and class.
--
-- Grain: one row per system and prediction, under its class and again under ALL
-- Takes: judged
select
    system,
    sentence_id,
    start_offset,
    stop_offset,
    unnest([class, 'ALL']) as class,
    is_correct::integer as credit
from {{ judged }}
where not is_ignored
