-- Grain: one row per quotation mark
-- Takes: marked_words, vocabulary
select
    document_id,
    sentence_id,
    position,
    quotes_opened
from {{ marked_words }}
inner join {{ vocabulary }} using (word_id)
where quotes_opened <> 0
