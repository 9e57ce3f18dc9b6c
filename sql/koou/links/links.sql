-- Of the endings that a trigger calls for and can reach, the one that answers it: in the nearest clause that has
-- any, of the first family in its order of precedence, the nearest, the longest.
--
-- Grain: one row per use that has an ending
-- Takes: candidates, calls, grammar
{% from "macros/scopes.jinja" import gets_over, use_key %}
with called as materialized (
    select
        {{ use_key() }},
        calls.* exclude (merged_trigger, family),
        ending_first,
        ending_last,
        path
    from {{ candidates }}
    inner join {{ calls }} as calls using (merged_trigger, family)
),

answers as (
    select
        *,
        if(reach > 2, len(regexp_extract_all(path, {{ grammar.limits[2] }})), 0) as clauses_passed
    from called
    where {{ gets_over("path", "reach", grammar.limits) }} and (marker is null or contains(path, marker))
)

select
    {{ use_key() }},
    unnest(arg_min(
        { 'family': counted_as, 'ending_first': ending_first, 'ending_last': ending_last },
        (clauses_passed, precedence, ending_first, -ending_last, counted_as)
    ))
from answers
group by {{ use_key() }}
