-- What is correlated: an index's value and a system's F, for each class that has both.
-- The system MEAN is the mean of the systems. The index `others` is the mean F of the other systems (Table 19).
--
-- Grain: one row per corpus, index, threshold, system and class
-- Takes: index_values, system_scores, min_mentions
with kept as (
    select *
    from {{ index_values }}
    where coalesce(mentions >= {{ min_mentions }}, true)
),

with_mean as (
    select -- noqa: AM07
        corpus,
        system,
        class,
        f1
    from {{ system_scores }}
    qualify count(distinct system) over (partition by corpus) > 1
    union all
    select
        corpus,
        'MEAN' as system,
        class,
        avg(f1 order by own.system) as f1
    from {{ system_scores }} as own
    group by corpus, class
),

against_indices as (
    select
        corpus,
        index,
        system,
        class,
        mentions,
        value,
        f1,
        threshold,
        chosen
    from kept
    inner join with_mean using (corpus, class)
),

against_others as (
    select
        corpus,
        'others' as index,
        own.system,
        class,
        avg(other.f1 order by other.system) as value,
        own.f1
    from {{ system_scores }} as own
    inner join {{ system_scores }} as other using (corpus, class)
    semi join kept using (corpus, class)
    where own.system <> other.system
    group by corpus, own.system, class, own.f1
)

select * from against_indices -- noqa: AM07
union all by name
select * from against_others
