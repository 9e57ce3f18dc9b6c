-- Grain: one row per format that a corpus was read from
-- Takes: corpus_id
select distinct format
from stored_sources
where corpus_id = {{ corpus_id }}
