-- Takes: corpus_id
select unnest(lemmas) as name
from stored_triggers
where corpus_id = {{ corpus_id }}
