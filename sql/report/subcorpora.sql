-- Each trigger's families in each group, with intervals and the test of `query compare`.
--
-- Grain: one row per trigger, group and family, for the triggers that can be tested
-- Takes: comparison, groups
{% from "macros/statistics.jinja" import wilson %}
with totalled as (
    select
        *,
        [{% for name in groups %}{{ identifier(name) }}::varchar, {% endfor %}] as group_values,
        sum(uses) over (partition by trigger, group_values)::bigint as total,
        sum(uses) over (partition by trigger, family) as family_total,
        count(*) filter (where expected < 5) over (partition by trigger) as sparse_cells
    from {{ comparison }}
    where df is not null
)

select
    trigger,
    group_values,
    family,
    uses,
    total,
    share,
    {{ wilson("uses", "total", "-") }} as share_low,
    {{ wilson("uses", "total", "+") }} as share_high,
    if(abs(residual) > 1.96 and expected >= 5, sign(residual), 0) as stands_out,
    chi2,
    df,
    p,
    cramers_v,
    fisher_p,
    sparse_cells
from totalled
order by
    trigger, family = '∅', family_total desc, family,
    {% for name in groups %}{{ identifier(name) }}, {% endfor %}group_values
