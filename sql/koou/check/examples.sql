-- A right sentence for each trigger: whole, in modern kana, near 25 characters, and closed by the ending that is called for.
--
-- Grain: one row per trigger
-- Takes: linked
select
    listed_as,
    arg_min(text, (
        kana is not distinct from 'old',
        not regexp_full_match(text, '[^「」『』（）…―〓\s　]+。'),
        ending_first - last_position not between 2 and 10,
        called_for in ('negative', 'reason') and len(word_ids) - ending_last > 2,
        abs(length(text) - 25),
        sentence_id
    )) as example
from {{ linked }}
inner join stored_sentences using (corpus_id, document_id, sentence_id)
inner join stored_documents using (corpus_id, document_id)
where family = called_for
group by listed_as
