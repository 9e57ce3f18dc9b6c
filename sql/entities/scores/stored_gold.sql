-- Grain: one row per mention or OPTIONAL span
-- Takes: corpus_id
select * exclude (corpus_id, text)
from stored_mentions
where corpus_id = {{ corpus_id }}
