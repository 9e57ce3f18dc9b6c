-- Links each use to its likeliest ending, if any is likelier than ∅. An ending counts for less with every
-- pause before it, and with every nearer ending that the trigger also calls for.
--
-- Grain: one row per use that has an ending
-- Takes: candidates, attraction
with scored as (
    select
        candidates.*,
        odds * pow(0.4, pauses) as reach,
        reach * pow(0.25, count(*) over nearer) as score
    from {{ candidates }} as candidates
    inner join {{ attraction }} using (trigger_id, family)
    window nearer as (partition by trigger_id, place order by last range between unbounded preceding and 1 preceding)
)

select
    trigger_id,
    place,
    unnest(arg_max({ 'family': family, 'first': first, 'last': last }, (score, -first, family)))
from scored
where reach >= 1
group by trigger_id, place
