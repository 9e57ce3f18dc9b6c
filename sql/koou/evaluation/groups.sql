-- Groups in which every two measures have ρ ≥ threshold, by complete linkage: going down the correlations,
-- two groups merge at the last one between them. The measures that join none are `rest`, the paper's
-- class of CSM and Dice.
--
-- Grain: one row per group
-- Takes: mean_correlations, measures, threshold
with recursive edges as materialized (
    select
        *,
        row_number() over (order by rho desc nulls last, id_a, id_b) as step
    from {{ mean_correlations }}
),

all_edges as materialized (
    select list(edges) as every_edge
    from edges
),

-- group_of has each measure's group, which is named by its first measure.
merging (done, group_of) as (
    select
        0::bigint as done,
        range(1, len({{ literal(measures) }}) + 1) as group_of
    union all
    select
        step,
        if(
            list_bool_or(list_transform(
                every_edge, lambda edge: edge.step > step and list_has_all([group_of[edge.id_a], group_of[edge.id_b]], ends)
            )),
            group_of,
            list_transform(group_of, lambda old: if(list_contains(ends, old), list_min(ends), old))
        ) as group_of
    from (
        select
            *,
            [group_of[id_a], group_of[id_b]] as ends
        from merging
        inner join edges on step = done + 1
        cross join all_edges
        where rho >= {{ threshold }}
    )
),

members as (
    select
        unnest(group_of) as first_id,
        generate_subscripts(group_of, 1) as measure_id
    from merging
    where done = (select max(latest.done) from merging as latest)
),

placed as (
    select
        measure_id,
        if(count(*) over (partition by first_id) > 1, first_id, null) as group_id
    from members
),

gathered as (
    select
        group_id,
        list(measure_id order by measure_id) as ids
    from placed
    group by group_id
)

select
    if(group_id is null, 'rest', (row_number() over (order by group_id nulls last))::varchar) as "group",  -- noqa: RF06
    array_to_string(list_select({{ literal(measures) }}, ids), ' ') as measures,
    min(rho) as rho_min,
    max(rho) as rho_max
from gathered
left join edges on list_has_all(ids, [id_a, id_b])
group by group_id, ids
order by group_id nulls last
