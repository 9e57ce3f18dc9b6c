-- Grain: one row per system and gold mention
-- Takes: gold_spans, systems
select
    unnest({{ systems }}) as system,
    sentence_id,
    start_offset,
    stop_offset,
    class
from {{ gold_spans }}
where class <> 'OPTIONAL'
