-- Grain:  one row per mention or OPTIONAL span
-- Params: corpus_id
select * exclude (corpus_id, text)
from stored_mentions
where corpus_id = {{ bind("corpus_id") }}
