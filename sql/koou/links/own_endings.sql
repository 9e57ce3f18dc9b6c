-- The nearest of the user's own endings in each use's main clause. Of two that start together, the longer wins.
--
-- Grain: one row per use that has an ending; first and last are places in its scope
-- Takes: corpus_id, uses, matches, spellings (spelling, family), grammar
with in_scope as (
    select
        corpus_id,
        merged_trigger,
        sentence_id,
        uses.first_position,
        family,
        spellings.spelling,
        matches.first_position - uses.last_position + 1 as first,
        matches.last_position - uses.last_position + 1 as last
    from {{ uses }} as uses
    inner join {{ matches }} as matches using (sentence_id)
    inner join {{ spellings }} as spellings on matches.spelling = spellings.spelling
    where
        corpus_id = {{ corpus_id }}
        and first between 2 and length(scope) - 1
        and scope[first] <> '"'
        and not regexp_matches(scope[:first - 1], {{ grammar.limits.main }})
)

select
    corpus_id,
    merged_trigger,
    sentence_id,
    first_position,
    unnest(arg_min({ 'family': family, 'spelled': spelling, 'sound': spelling, 'first': first, 'last': last }, (first, -last)))
from in_scope
group by corpus_id, merged_trigger, sentence_id, first_position
