-- Of the endings that a trigger calls for and can reach, the one that answers it: in the nearest clause that has
-- any, of the first family in its order of precedence, the nearest, the longest.
--
-- Grain: one row per use that has an ending
-- Takes: candidates, calls, grammar
{% from "macros/scopes.jinja" import gets_over, path_to, use_key %}
with called as (
    select
        {{ use_key() }},
        calls.* exclude (merged_trigger, family),
        ending_first,
        ending_last,
        {{ path_to("ending_first") }} as path
    from {{ candidates }}
    inner join {{ calls }} as calls using (merged_trigger, family)
),

answers as (
    select
        *,
        if(reach > 2, len(regexp_extract_all(path, {{ grammar.limits[2] }})), 0) as clauses_passed
    from called
    where {{ gets_over("path", "reach", grammar.limits) }} and (marker is null or translate(path, marker, '') <> path)
),

-- Twice as quick as arg_min, which would pack two structs.
best as (
    select
        {{ use_key() }},
        min(struct_pack(clauses_passed, precedence, ending_first, minus_last := -ending_last, counted_as)) as answer
    from answers
    group by all
)

select
    {{ use_key() }},
    answer['counted_as'] as family,
    answer['ending_first'] as ending_first,
    -answer['minus_last'] as ending_last
from best
