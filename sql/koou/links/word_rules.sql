-- Grain: one row per rule that gives a word class, for the corpus's tag set
-- Takes: corpus_id, word_classes
select *
from {{ word_classes }}
where tagset = (select tagset from stored_corpora where corpus_id = {{ corpus_id }})
