-- The uses of the asked words and phrases that are not stored triggers.
--
-- Grain:  one row per use
-- Reads:  asked
-- Params: corpus_id
with spellings as (
    select
        trigger_id,
        trigger as spelling
    from asked
    where trigger_id < 0
),

vocabulary as (
    {{ subquery("corpus/rows_of", table="stored_word_types", columns=["word_id", "surface", "surface_id"]) }}
),

searched_sentences as (
    {{ subquery("corpus/rows_of", table="stored_sentences", columns=["sentence_id", "word_ids"]) }}
),

matches as (
    {{ subquery("koou/phrase_matches") }}
)

select
    trigger_id,
    sentence_id,
    first_position,
    last_position,
    1::smallint as spelling
from matches
inner join spellings using (spelling)
