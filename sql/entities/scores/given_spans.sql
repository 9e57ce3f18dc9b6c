-- Spans that were read from files.
--
-- Grain: one row per system and span
-- Takes: lists (a row per system, with a list per column)
select
    system,
    unnest(sentence_ids) as sentence_id,
    unnest(starts) as start_offset,
    unnest(stops) as stop_offset,
    unnest(classes) as class
from {{ lists }}
