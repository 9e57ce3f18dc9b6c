-- A stored corpus's word types in the form that shards have them.
--
-- Takes: corpus_id
select
    word_id::bigint as entry_id,
    concat_ws(chr(0), surface, lemma, reading, pos, conjugation_type, conjugation_form, gap, nullif(modern_surface, surface)) as entry
from stored_word_types
where corpus_id = {{ corpus_id }}
