-- Precision, recall and F. ALL is the micro average. MACRO is the mean over the classes that the gold
-- or the system has. With several systems, MEAN is the mean of their figures (Table 18).
--
-- Grain: one row per resample, system, part and class
-- Takes: totals, has_mean
{% from "macros/entities.jinja" import f1, share %}
with by_class as (
    select
        *,
        {{ share("correct", "predicted") }} as precision,
        {{ share("correct", "gold") }} as recall,
        {{ f1("correct", "gold", "predicted") }} as f1
    from {{ totals }}
    where gold + predicted > 0
),

by_system as (
    select * from by_class
    union all by name
    select
        resample,
        system,
        part,
        'MACRO' as class,
        avg(precision) as precision,
        avg(recall) as recall,
        avg(f1) as f1
    from by_class
    where by_class.class <> 'ALL'
    group by resample, system, part
)

select * from by_system
{% if has_mean %}
union all by name
select
    resample,
    'MEAN' as system,
    part,
    class,
    max(gold) as gold,
    avg(precision) as precision,
    avg(recall) as recall,
    avg(f1) as f1
from by_system
where gold is distinct from 0
group by resample, part, class
{% endif %}
