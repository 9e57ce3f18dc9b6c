-- Precision, recall and F. ALL is the micro average. MACRO is the mean over the classes that the gold
-- or the system has. With several systems, MEAN is the mean of their figures (Table 18).
--
-- Grain: one row per system and class
-- Takes: gold_spans, judged, systems
{% from "macros/entities.jinja" import f1, share %}
with gold_counts as (
    select
        unnest({{ systems }}) as system,
        class,
        count(*) as gold
    from {{ gold_spans }}
    where class <> 'OPTIONAL'
    group by class
),

predicted_counts as (
    select
        system,
        class,
        count(*) as predicted,
        count(*) filter (where is_correct) as correct
    from {{ judged }}
    where not is_ignored
    group by system, class
),

counts as (
    select
        system,
        if(grouping(class) = 1, 'ALL', class) as class,
        coalesce(sum(gold), 0)::bigint as gold,
        coalesce(sum(predicted), 0)::bigint as predicted,
        coalesce(sum(correct), 0)::bigint as correct
    from gold_counts
    full join predicted_counts using (system, class)
    group by grouping sets ((system, class), (system))
),

by_class as (
    select
        *,
        {{ share("correct", "predicted") }} as precision,
        {{ share("correct", "gold") }} as recall,
        {{ f1("correct", "gold", "predicted") }} as f1
    from counts
),

by_system as (
    select * from by_class
    union all by name
    select
        system,
        'MACRO' as class,
        avg(precision) as precision,
        avg(recall) as recall,
        avg(f1) as f1
    from by_class
    where by_class.class <> 'ALL'
    group by system
),

means as (
    select
        'MEAN' as system,
        class,
        max(gold) as gold,
        avg(precision) as precision,
        avg(recall) as recall,
        avg(f1) as f1
    from by_system
    where gold is distinct from 0 and len({{ systems }}) > 1
    group by class
),

with_means as (
    select * from by_system
    union all by name
    select * from means
)

select
    with_means.*,
    with_means.f1 - means.f1 as f1_vs_mean
from with_means
left join means using (class)
order by list_position({{ systems }}, with_means.system) nulls last, class = 'MACRO', class = 'ALL', class
