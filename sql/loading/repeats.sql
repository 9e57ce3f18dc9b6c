-- The new sentences whose text came earlier in the corpus.
--
-- Takes: sentences (sentence_id, text)
with texts as (
    select
        min(sentence_id) as first_id,
        list(sentence_id) as sentence_ids
    from {{ sentences }}
    group by text
    having count(*) > 1
),

copies as (
    select
        first_id,
        unnest(sentence_ids) as sentence_id
    from texts
)

select sentence_id
from copies
where sentence_id > first_id
order by sentence_id
