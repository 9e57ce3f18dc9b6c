-- Grain: one row per resample, system, part and class
-- Takes: tallies, units, weights
with by_unit as (
    select
        system,
        part,
        class,
        unit,
        sum(gold)::double as gold,
        sum(predicted)::double as predicted,
        sum(correct)::double as correct
    from {{ tallies }}
    inner join {{ units }} using (sentence_id)
    group by system, part, class, unit
),

vectors as (
    select
        system,
        part,
        class,
        list(unit) as units,
        list(gold) as golds,
        list(predicted) as predicteds,
        list(correct) as corrects
    from by_unit
    group by system, part, class
),

selected as (
    select
        *,
        list_select(weights, units) as own_weights
    from {{ weights }}
    cross join vectors
)

select
    resample,
    system,
    part,
    class,
    list_dot_product(own_weights, golds) as gold,
    list_dot_product(own_weights, predicteds) as predicted,
    list_dot_product(own_weights, corrects) as correct
from selected
