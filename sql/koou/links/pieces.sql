-- The stretches of a scope in which endings may stand, each with a word more on both sides. Few are distinct,
-- so the patterns are tried once on each.
--
-- Grain: one row per use and piece; `lead` is the length of the scope before the piece
-- Takes: uses, grammar
{% from "macros/scopes.jinja" import matches_in, use_key %}
with scopes as (
    select
        {{ use_key() }},
        last_position,
        scope
    from {{ uses }}
),

stretches as (
    {{ matches_in("scopes", grammar.piece) }}
)

select
    * exclude (found, lead),
    lead - 1 as lead,
    -- Where the scope ends, the word after is the stop again.
    (scope || '.')[stretches.lead:stretches.lead + length(found) + 1] as piece
from stretches
