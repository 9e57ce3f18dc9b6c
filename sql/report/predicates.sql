-- The predicates that each trigger modifies most, as `query frequency --group-by predicate` counts them.
--
-- Grain: one row per trigger and predicate
-- Takes: linked, per_trigger
select
    trigger,
    predicate,
    count(*) as uses,
    count(*) / sum(count(*)) over (partition by trigger) as share
from {{ linked }}
group by trigger, predicate
qualify
    predicate is not null
    and row_number() over (partition by trigger order by predicate is null, uses desc, predicate) <= {{ per_trigger }}
order by trigger, uses desc, predicate
