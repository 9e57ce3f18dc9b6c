-- How often each trigger is used in each group. A group with words but no use has a row too.
--
-- Grain: one row per trigger and group
-- Takes: uses, selected, sizes, groups
{% from "macros/groups.jinja" import group_columns %}
{% from "macros/statistics.jinja" import wilson %}
with triggers as (
    select
        trigger,
        min(place) as place,
        count(*) as all_uses
    from {{ uses }}
    group by trigger
),

counts as (
    select
        trigger,
        grouped,
        count(*) as uses,
        count(distinct row(corpus_id, document_id)) as documents
    from {{ selected }}
    group by trigger, grouped
)

select
    trigger,
    {{ group_columns(groups) }}
    coalesce(uses, 0) as uses,
    coalesce(documents, 0) as documents,
    words,
    1e6 * coalesce(uses, 0) / words as per_million,
    if(words is null, null, 1e6 * {{ wilson("coalesce(uses, 0)", "words", "-") }}) as per_million_low,
    if(words is null, null, 1e6 * {{ wilson("coalesce(uses, 0)", "words", "+") }}) as per_million_high
from triggers
cross join {{ sizes }}
left join counts using (trigger, grouped)
order by place, all_uses desc, trigger, grouped
