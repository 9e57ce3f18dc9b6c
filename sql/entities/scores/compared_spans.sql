-- Grain: one row per stretch of text that the gold or a system marks
-- Takes: gold_spans, judged
select * exclude (class) from {{ gold_spans }}
union by name
select
    sentence_id,
    start_offset,
    stop_offset
from {{ judged }}
