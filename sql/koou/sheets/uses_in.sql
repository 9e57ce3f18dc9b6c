-- Takes: identified, sentences
select *
from {{ identified }}
semi join {{ sentences }} using (corpus_id, sentence_id)
