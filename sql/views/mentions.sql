-- One row per named entity. Its characters are [start_offset, stop_offset) of the sentence's text.
-- IREX's OPTIONAL spans are not mentions.
select
    corpus,
    document_id,
    sentence_id,
    start_offset,
    stop_offset,
    class,
    stored_mentions.text
from stored_mentions
inner join stored_sentences using (corpus_id, sentence_id)
inner join corpora using (corpus_id)
where class <> 'OPTIONAL'
