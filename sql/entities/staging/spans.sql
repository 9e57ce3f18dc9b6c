-- The mentions in scope. IREX's OPTIONAL spans are none.
--
-- Grain: one row per mention
-- Takes: corpus_ids
select
    *,
    row_number() over (order by corpus_id, sentence_id, start_offset, stop_offset, class) as mention_id
from stored_mentions
where list_contains({{ corpus_ids }}, corpus_id) and class <> 'OPTIONAL'
