-- Of the endings that a trigger calls for and can reach, the one that answers it: in the nearest clause that has
-- any, of the first family in its order of precedence, the nearest, the longest.
--
-- Grain: one row per trigger and distinct scope that has an ending
-- Takes: scopes (merged_trigger, scope), calls, candidates, grammar
with answers as (
    select
        merged_trigger,
        scope,
        counted_as as family,
        first,
        last,
        precedence,
        needed_reach,
        if(needed_reach > 2, len(regexp_extract_all(path, {{ grammar.limits.clause }} || '|' || {{ grammar.limits.main }})), 0)
            as clauses_passed
    from {{ scopes }}
    inner join {{ candidates }} using (scope)
    inner join {{ calls }} using (merged_trigger, family)
    where needed_reach <= reach and (marker is null or contains(path, marker))
)

select
    merged_trigger,
    scope,
    unnest(arg_min({ 'family': family, 'first': first, 'last': last }, (clauses_passed, precedence, first, -last, family)))
from answers
group by merged_trigger, scope
