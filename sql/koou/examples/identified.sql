-- Gives each use an id that survives sorting, appending and loading again: a digest of its document's
-- name, its sentence's number there, its position and its form. Namesakes are told apart by their order.
-- Results show it with check digits; see macros/ids.jinja.
--
-- Grain: one row per use
-- Takes: uses, corpus_ids
with documents as (
    select
        corpus_id,
        document_id,
        first_sentence_id,
        -- Format 1 did not tell the kana.
        if(kana is not null, sentences, null) as checked_sentences,
        parse_filename(document) || '/' || row_number() over (
            partition by parse_filename(document) order by corpus_id, document_id
        ) as document_key
    from stored_documents
    where list_contains({{ corpus_ids }}, corpus_id)
)

select
    uses.*,
    checked_sentences,
    sentence_id - first_sentence_id + 1 as sentence_number,
    -- The letter keeps a spreadsheet from reading it as a number.
    'u' || md5(concat_ws('/', document_key, sentence_number, first_position, form))[:14] as id
from {{ uses }} as uses
inner join documents using (corpus_id, document_id)
