-- Grain: one row per sentence
-- Takes: count
select sentence_id
from generate_series(1, {{ count }}) as ids (sentence_id)
