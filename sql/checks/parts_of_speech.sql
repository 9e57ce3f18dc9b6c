-- Takes: corpus_id
select distinct split_part(pos, '-', 1) as pos1
from stored_word_types
where corpus_id = {{ corpus_id }}
order by pos1
