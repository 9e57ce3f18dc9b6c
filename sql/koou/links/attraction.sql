-- The families that a trigger calls for. The one with most uses above chance is judged first, then the rest by
-- their ratio to chance, each on the uses that have none of the earlier ones,
-- so that a family which only comes along (だろう after
-- もし…なら) drops out. `odds` weighs a use's ending of that family against ∅.
--
-- Grain: one row per trigger and family that it calls for
-- Takes: reachable, in_reach, totals, chance
with above_chance as (
    select
        trigger_id,
        family,
        expected,
        totals.uses as total,
        in_reach.uses / expected as ratio,
        row_number() over (
            partition by trigger_id order by in_reach.uses - totals.uses * expected desc, family
        ) = 1 as is_leading
    from {{ in_reach }} as in_reach
    inner join {{ totals }} as totals using (trigger_id)
    inner join {{ chance }} using (family)
    where trigger_id <> 0 and in_reach.uses / totals.uses >= 1.25 * expected
),

ordered as materialized (
    select
        *,
        row_number() over (partition by trigger_id order by is_leading desc, ratio desc, family) as turn
    from above_chance
),

first_turns as (
    select
        trigger_id,
        min(turn) as turn
    from {{ reachable }}
    inner join ordered using (trigger_id, family)
    group by trigger_id, place
),

taken as (
    select
        trigger_id,
        turn,
        count(*) as uses
    from first_turns
    group by trigger_id, turn
),

judged as (
    select
        *,
        total + uses - sum(uses) over (partition by trigger_id order by turn) as remaining,
        (uses - remaining * expected) / (1 - expected) / total as governed_share
    from ordered
    inner join taken using (trigger_id, turn)
),

called_for as (
    select *
    from judged
    where
        uses / remaining >= least(2.5 * expected, expected + 0.2)
        and uses - remaining * expected >= 2 * sqrt(remaining * expected * (1 - expected))
        and governed_share >= greatest(0.01, expected / 3)
)

select
    trigger_id,
    family,
    -- The sum is rounded, since the order of adding must not tip a close call.
    governed_share / expected / greatest(0.05, 1 - round(sum(governed_share) over (partition by trigger_id), 9))
        as odds
from called_for
