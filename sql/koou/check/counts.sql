-- Grain: one row per trigger and group, and a TOTAL for each group
-- Takes: selected, broken, groups
{% from "macros/groups.jinja" import group_columns %}
{% from "macros/scopes.jinja" import use_key %}
{% from "macros/statistics.jinja" import wilson %}
with counts as (
    select
        selected.listed_as,
        selected.grouped,
        count(*) as uses,
        count(broken.scope) as errors,
        count(distinct broken.document_id) as documents
    from {{ selected }} as selected
    left join {{ broken }} as broken using ({{ use_key() }})
    group by selected.grouped, rollup (selected.listed_as)
)

select
    coalesce(listed_as, 'TOTAL') as trigger,
    {{ group_columns(groups) }}
    uses,
    errors,
    errors / uses as share,
    {{ wilson("errors", "uses", "-") }} as share_low,
    {{ wilson("errors", "uses", "+") }} as share_high,
    documents
from counts
order by listed_as is null, sum(errors) over (partition by listed_as) desc, listed_as, grouped
