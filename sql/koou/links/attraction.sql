-- The families that the corpus shows a trigger calling for. `governed` is the share of all its uses that have the
-- family beyond chance, and `g2` the log-likelihood ratio against chance (10.83 is p = .001, 15.14 p = .0001).
-- A group is one of many, so it must call for a family plainly: 2 ln(groups) is Bonferroni's allowance for a ratio.
--
-- Grain: one row per trigger, part and family that it calls for there
-- Takes: turns, sample
with totals as (
    select
        merged_trigger,
        corpus_id,
        part,
        count(*) as total,
        count(*) filter (where part <> '') over (partition by merged_trigger) as group_count
    from {{ sample }}
    group by merged_trigger, corpus_id, part
),

judged as (
    select
        *,
        uses / remaining as rate,
        uses / total as share,
        (uses - remaining * expected) / (1 - expected) / total as governed,
        2 * uses * ln(rate / expected)
        + if(uses = remaining, 0, 2 * (remaining - uses) * ln((1 - rate) / (1 - expected))) as g2
    from {{ turns }}
    inner join totals using (merged_trigger, corpus_id, part)
)

select
    merged_trigger,
    corpus_id,
    part,
    family,
    turn,
    share,
    governed
from judged
where
    uses >= 2
    and rate >= least(5 * expected, expected + 0.2)
    and case
        when part = '' then g2 >= 10.83 and governed >= greatest(0.03, expected / 3)
        else g2 >= 15.14 + 2 * ln(group_count) and governed >= 0.2
    end
