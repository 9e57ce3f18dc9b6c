-- Grain:  one row per system and gold mention
-- Reads:  gold_spans
-- Params: systems
select
    unnest({{ bind("systems") }}) as system,
    sentence_id,
    start_offset,
    stop_offset,
    class
from gold_spans
where class <> 'OPTIONAL'
