-- One row per sentence. `text` is in NFC; `original` holds the input where that differs.
select
    corpus,
    document_id,
    sentence_id,
    text,
    original,
    len(word_ids) as words
from stored_sentences
inner join corpora using (corpus_id)
