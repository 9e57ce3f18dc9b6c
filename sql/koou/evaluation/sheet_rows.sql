-- Every row of the gold tables, and a blank one for each pooled pair that they lack.
--
-- Grain: one row per row of the sheet
-- Takes: gold_rows, pooled
with only_judge as (
    select if(count(distinct judge) = 1, min(judge), null) as judge
    from {{ gold_rows }}
)

from {{ gold_rows }}
union all by name
select
    trigger,
    trigger as name,
    response,
    only_judge.judge
from {{ pooled }}
anti join {{ gold_rows }} using (trigger, response)
cross join only_judge
