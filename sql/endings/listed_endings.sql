-- Links each use to the nearest of the user's own endings in its scope. Of two that overlap, the longer wins.
--
-- Grain:  one row per use that has an ending
-- Reads:  scopes, used_sentences
-- Params: corpus_id, own_endings
{% from "macros/rows.jinja" import rows %}
with spellings as (
    from {{ rows(bind("own_endings"), {"spelling": "text", "family": "text"}) }}
),

vocabulary as (
    {{ subquery("corpus/rows_of", table="stored_word_types", columns=["word_id", "surface", "surface_id"]) }}
),

searched_sentences as (
    from used_sentences
),

matches as (
    {{ subquery("koou/phrase_matches") }}
),

in_scope as (
    select
        trigger_id,
        place,
        family,
        matches.first_position - scopes.last_position as first,
        matches.last_position - scopes.last_position as last
    from scopes
    inner join matches using (sentence_id)
    inner join spellings on matches.spelling = spellings.spelling
    where
        first between 1 and length(scope) - 1
        and len(string_split(scope[:first], '(')) = len(string_split(scope[:first], ')'))
)

select
    trigger_id,
    place,
    unnest(arg_min({ 'family': family, 'first': first, 'last': last }, (first, -last)))
from in_scope
group by trigger_id, place
