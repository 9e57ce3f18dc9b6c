-- Precision, recall, R-precision and average precision (§5.1), as trec_eval defines them: a ranking
-- shorter than N is still divided by N, and an unjudged row is not correct. What divides by R is NULL where R = 0.
--
-- Grain: one row per trigger, ranking and N
-- Takes: judged, evaluated, verdicts, measures (the rankings' names), tops (0 is the whole ranking)
with gold_totals as materialized (
    select
        trigger_id,
        count(*) filter (where is_correct) as gold
    from {{ evaluated }}
    inner join {{ verdicts }} using (trigger)
    group by trigger_id
),

hits as (
    select
        trigger_id,
        measure_id,
        rank,
        row_number() over (partition by trigger_id, measure_id order by rank) / rank as precision_here
    from {{ judged }}
    where is_correct
),

hit_sums as (
    select
        trigger_id,
        measure_id,
        sum(precision_here order by rank) as precision_sum
    from hits
    group by all
),

lengths as (
    select
        trigger_id,
        measure_id,
        max(last_rank) as length,
        count(*) filter (where rank <= gold and is_correct) as correct_in_r,
        count(*) filter (where rank <= gold and is_correct is null) as unjudged_in_r
    from {{ judged }}
    inner join gold_totals using (trigger_id)
    group by all
),

measure_ids as (
    select generate_subscripts({{ literal(measures) }}, 1) as measure_id
),

cutoffs as (
    select unnest({{ tops }}::bigint[]) as top
),

heads as (
    select *
    from {{ judged }}
    where list_contains({{ tops }}::bigint[], 0) or rank <= list_max({{ tops }}::bigint[])
),

counts as (
    select
        trigger_id,
        measure_id,
        top,
        count(*) filter (where is_correct) as found,
        count(*) filter (where is_correct is null) as blank
    from heads
    inner join cutoffs on top = 0 or rank <= top
    group by all
)

select
    trigger_id,
    measure_id,
    top,
    gold,
    nullif(if(top = 0, length, top), 0) as n,
    least(coalesce(length, 0), n) as listed,
    coalesce(found, 0) as correct,
    coalesce(blank, 0) as unjudged,
    correct / n as precision,
    correct / nullif(gold, 0) as recall,
    coalesce(correct_in_r, 0) / nullif(gold, 0) as r_precision,
    coalesce(precision_sum, 0) / nullif(gold, 0) as average_precision,
    coalesce(lengths.unjudged_in_r, 0) as unjudged_in_r
from gold_totals
cross join measure_ids
cross join cutoffs
left join lengths using (trigger_id, measure_id)
left join hit_sums using (trigger_id, measure_id)
left join counts using (trigger_id, measure_id, top)
