-- Classes that the indices or some system's scores lack.
--
-- Grain: one row per corpus and class
-- Takes: index_values, system_scores
with scored as (
    select
        corpus,
        class,
        count(*) as systems
    from {{ system_scores }}
    group by corpus, class
),

sizes as (
    select
        corpus,
        count(distinct system) as all_systems
    from {{ system_scores }}
    group by corpus
),

indexed as (
    select distinct
        corpus,
        class,
        true as has_indices
    from {{ index_values }}
)

select
    corpus,
    class,
    case when has_indices is null then 'indices' when systems is null then 'scores' else 'some scores' end as lacks
from scored
full join indexed using (corpus, class)
left join sizes using (corpus)
where has_indices is null or systems is null or systems < all_systems
order by corpus, lacks, class
