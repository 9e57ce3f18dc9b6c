-- The uses of the asked words and phrases that are not stored triggers.
--
-- Grain:  one row per use
-- Reads:  asked
-- Params: corpus_id; structure: is_hits
with spellings as (
    select
        trigger_id,
        trigger as spelling
    from asked
    where trigger_id < 0
),

vocabulary as not materialized (
    {{ subquery("corpus/rows_of", table="stored_word_types", columns=["word_id", "surface", "surface_id", "gap"]) }}
),

searched_sentences as not materialized (
    {{ subquery("corpus/rows_of", table="stored_sentences", columns=["sentence_id", "word_ids"]) }}
),

matches as (
    {{ subquery("koou/phrase_matches") }}
),

found as (
    select
        trigger_id,
        sentence_id,
        first_position,
        last_position,
        1::smallint as spelling
    from matches
    inner join spellings using (spelling)
),

keys as (
    {{ subquery("corpus/rows_of", table="stored_mentions", columns=["sentence_id", "start_offset", "stop_offset"]) }}
),

uses as (
    {{ subquery("koou/at_keys") if is_hits else "from found" }}
)

from uses
