-- One line per use of a trigger, word or phrase, with up to `width` characters of its sentence on each side.
--
-- Takes: found, own_sentences, words
with spans as (
    select
        sentence_id,
        min(start_offset) as key_start,
        max(stop_offset) as key_stop
    from {{ found }}
    inner join {{ words }} using (sentence_id)
    where position between first_position and last_position
    group by sentence_id, first_position
)

select
    document,
    sentence_id,
    substring(text, greatest(0, key_start - width) + 1, least(key_start, width)) as before,
    text[key_start + 1:key_stop] as key,
    substring(text, key_stop + 1, width) as after
from spans
inner join {{ own_sentences }} using (sentence_id)
inner join stored_documents using (corpus_id, document_id)
order by sentence_id, key_start
