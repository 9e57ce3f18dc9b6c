-- Links each use to the nearest of the user's own endings in its scope. Of two that overlap, the longer wins.
--
-- Grain: one row per use that has an ending
-- Takes: scopes, matches, spellings (spelling, family)
with in_scope as (
    select
        trigger_id,
        place,
        family,
        matches.first_position - scopes.last_position as first,
        matches.last_position - scopes.last_position as last
    from {{ scopes }} as scopes
    inner join {{ matches }} as matches using (sentence_id)
    inner join {{ spellings }} as spellings on matches.spelling = spellings.spelling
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
