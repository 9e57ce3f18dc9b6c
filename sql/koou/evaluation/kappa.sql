-- Cohen's κ over the pairs that two judges have both labelled. It is NULL where both always give the same
-- one label. With three judges or more, MEAN is the mean over every two of them (Light's κ).
--
-- Grain: one row per two judges and trigger (and ALL)
-- Takes: labels, wanted
with judged as materialized (
    select
        labels.*,
        wanted.place as trigger_place,
        min(labels.place) over (partition by judge) as judge_place
    from {{ labels }} as labels
    inner join {{ wanted }} as wanted using (trigger)
),

counts as (
    select
        one.judge as judge_a,
        other.judge as judge_b,
        min(one.judge_place) as place_a,
        min(other.judge_place) as place_b,
        if(grouping(trigger_place) = 1, 'ALL', any_value(one.trigger)) as name,
        trigger_place,
        count(*) as pairs,
        count(*) filter (where one.is_correct = other.is_correct) as agreed,
        count(*) filter (where one.is_correct) / pairs as share_a,
        count(*) filter (where other.is_correct) / pairs as share_b
    from judged as one
    inner join judged as other using (trigger_place, response)
    where one.judge_place < other.judge_place
    group by one.judge, other.judge, rollup (trigger_place)
),

kappas as (
    select
        *,
        agreed / pairs as agreement,
        share_a * share_b + (1 - share_a) * (1 - share_b) as chance,
        (agreement - chance) / nullif(1 - chance, 0) as kappa
    from counts
),

with_mean as (
    from kappas
    union all by name
    select
        'MEAN' as judge_a,
        'MEAN' as judge_b,
        'ALL' as name,
        avg(agreement order by place_a, place_b) as agreement,
        avg(kappa order by place_a, place_b) as kappa
    from kappas
    where trigger_place is null
    having count(*) > 1
)

select
    judge_a,
    judge_b,
    name as trigger,
    pairs,
    agreed,
    agreement,
    kappa
from with_mean
order by place_a nulls last, place_b, trigger_place nulls last
