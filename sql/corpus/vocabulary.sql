-- Grain: one row per word type of a corpus
-- Takes: corpus_id
select * exclude (corpus_id)
from stored_word_types
where corpus_id = {{ corpus_id }}
