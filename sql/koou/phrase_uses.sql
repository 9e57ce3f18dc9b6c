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

-- The join to any_spelling is empty when every name is a stored trigger, and then no sentence is read.
any_spelling as (
    select distinct {{ bind("corpus_id") }} as corpus_id
    from spellings
),

searched_sentences as not materialized (
    select
        sentence_id,
        word_ids
    from stored_sentences
    inner join any_spelling using (corpus_id)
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
    select *
    from stored_mentions
    where corpus_id = {{ bind("corpus_id") }} and class in ('{{ KEY }}', '{{ CUT_OFF_KEY }}')
),

at_keys as (
    {{ subquery("koou/at_keys") if is_hits else "from found" }}
)

from at_keys
{% if is_hits %}
union all
from found
where not (select (settings ->> 'hits')::boolean from stored_corpora where corpus_id = {{ bind("corpus_id") }})
{% endif %}
