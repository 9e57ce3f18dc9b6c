-- Every ending in a scope, with the reach that a trigger needs to get there: 0 is `word`, 1 `predicate`,
-- 2 `clause`, 3 `main` and 4 `sentence`. The path is all that stands between the two.
--
-- Grain: one row per distinct scope, ending and family; first and last are places in the scope
-- Takes: pieces, piece_endings, grammar
with placed as (
    select
        scope,
        family,
        lead + first as first,
        lead + last as last,
        scope[:lead + piece_endings.first - 1] as path
    from {{ pieces }}
    inner join {{ piece_endings }} as piece_endings using (piece)
)

select
    *,
    case
        when regexp_matches(path, {{ grammar.limits.main }}) then 4
        when regexp_matches(path, {{ grammar.limits.clause }}) then 3
        when regexp_matches(path, {{ grammar.limits.predicate }}) then 2
        when regexp_matches(path, {{ grammar.limits.word }}) then 1
        else 0
    end as needed_reach
from placed
