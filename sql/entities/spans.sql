-- The mentions in scope. IREX's OPTIONAL spans are none.
--
-- Grain:  one row per mention
-- Params: corpus_ids, train_id
{% from "macros/entities.jinja" import is_in_scope with context %}
select
    *,
    row_number() over (order by corpus_id, sentence_id, start_offset, stop_offset, class) as mention_id
from stored_mentions
where {{ is_in_scope() }} and class <> 'OPTIONAL'
