-- Grain: one row per new document that has a sentence
-- Takes: documents, sentences (the new ones, without their text)
with sizes as (
    select
        document_id,
        min(sentence_id) as first_sentence_id,
        count(*) filter (where not is_repeat) as sentences,
        sum(word_count) filter (where not is_repeat) as words
    from {{ sentences }}
    group by document_id
)

select *
from {{ documents }}
inner join sizes using (document_id)
where sentences > 0
order by document_id
