-- Cochran and Armitage's test for each line of a trend.
--
-- Grain: one row per trigger and family
-- Takes: comparison, lines
select
    trigger,
    family,
    any_value(trend_z) as trend_z,
    any_value(trend_p) as trend_p
from {{ comparison }}
semi join {{ lines }} using (trigger, family)
where trend_z is not null
group by trigger, family
order by trigger, sum(uses) desc, family
