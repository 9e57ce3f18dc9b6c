-- The nearest of the user's own endings in each use's main clause. Of two that start together, the longer wins.
--
-- Grain: one row per use that has an ending
-- Takes: corpus_id, uses, matches, spellings (spelling, family), grammar
{% from "macros/scopes.jinja" import use_key %}
with in_scope as (
    select
        corpus_id,
        merged_trigger,
        sentence_id,
        uses.first_position,
        family,
        spellings.spelling,
        matches.first_position - uses.last_position + 1 as first,
        matches.first_position as ending_first,
        matches.last_position as ending_last
    from {{ uses }} as uses
    inner join {{ matches }} as matches using (sentence_id)
    inner join {{ spellings }} as spellings on matches.spelling = spellings.spelling
    where
        corpus_id = {{ corpus_id }}
        and first between 2 and length(scope) - 1
        and scope[first] <> '"'
        and not regexp_matches(scope[:first - 1], {{ grammar.limits[3] }})
)

select
    {{ use_key() }},
    family,
    spelling as spelled,
    spelling as sound,
    ending_first,
    ending_last
from in_scope
qualify row_number() over (partition by merged_trigger, sentence_id, first_position order by ending_first, ending_last desc) = 1
