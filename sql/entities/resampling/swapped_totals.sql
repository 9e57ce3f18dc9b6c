-- Each of two systems' totals, less its own part of the swapped units, plus the other's.
--
-- Grain: one row per resample, system, part and class
-- Takes: totals, swapped (the weighted totals of the swapped units), weights, a, b
with terms as (
    select
        t.* replace (w.resample as resample),
        1 as sign
    from {{ totals }} as t
    cross join {{ weights }} as w
    union all by name
    select
        * replace (unnest([system, if(system = {{ a }}, {{ b }}, {{ a }})]) as system),
        unnest([-1, 1]) as sign
    from {{ swapped }}
)

select
    resample,
    system,
    part,
    class,
    sum(sign * gold) as gold,
    sum(sign * predicted) as predicted,
    sum(sign * correct) as correct
from terms
group by resample, system, part, class
