-- Grain: one row per sentence that has a chosen use
-- Takes: chosen
-- A join on one column filters the scan, so that little text is unpacked. One on two columns does not.
with numbered_so as materialized (
    select
        corpus_id,
        document_id,
        sentence_id,
        text,
        word_ids
    from stored_sentences
    semi join {{ chosen }} using (sentence_id)
)

select *
from numbered_so
semi join {{ chosen }} using (corpus_id, sentence_id)
