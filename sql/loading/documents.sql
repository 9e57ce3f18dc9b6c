-- Grain: one row per new document that has a sentence
-- Reads: outline (the new sentences without their text), shard_documents
with sizes as (
    select
        document_id,
        min(sentence_id) as first_sentence_id,
        count(*) filter (where not is_repeat) as sentences,
        sum(word_count) filter (where not is_repeat) as words
    from outline
    group by document_id
)

select *
from shard_documents
inner join sizes using (document_id)
where sentences > 0
order by document_id
