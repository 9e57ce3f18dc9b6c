-- The counts of the triggers that have a trend to draw: the commonest of those with several periods and families.
--
-- Grain: one row per trigger, period and family
-- Takes: counts, axis (its quoted name), min_uses, most_periods, top
with dated as (
    from {{ counts }}
    where grouped.{{ axis }} is not null  -- noqa: RF01
),

drawn as (
    select trigger
    from dated
    group by trigger
    having
        sum(uses) >= {{ min_uses }}
        and count(distinct grouped) between 2 and {{ most_periods }}
        and count(distinct family) > 1
    order by sum(uses) desc, trigger
    limit {{ top }}
)

select *
from dated
semi join drawn using (trigger)
