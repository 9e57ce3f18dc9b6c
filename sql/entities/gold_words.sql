-- The words of the sentences that a system spelt otherwise.
--
-- Grain:  one row per sentence
-- Params: corpus_id, sentence_ids
with asked as (
    select *
    from stored_sentences
    where corpus_id = {{ bind("corpus_id") }} and sentence_id in (select unnest({{ bind("sentence_ids") }}))
),

words as (
    {{ subquery("corpus/tokens", sentences="asked") }}
)

select
    sentence_id,
    list(surface order by position) as surfaces,
    list(gap order by position) as gaps
from words
group by sentence_id
