-- The families that follow a trigger more often than by chance, each with the uses that it is judged on. The one
-- with most uses above chance goes first, then the rest by their ratio to chance. Each is judged on the uses that
-- have none of the earlier ones, so that a family which only comes along (だろう after もし…なら) drops out.
-- The uses that the lexicon accounts for are set aside before the first turn.
--
-- Grain: one row per trigger, part and family; `uses` of the `remaining` ones have it in reach
-- Takes: sample, listed_links, in_reach, chance
{% set least_ratio = 1.25 %}
with open_uses as materialized (
    from {{ sample }}
    anti join {{ listed_links }} using (merged_trigger, scope)
),

sizes as (
    select
        merged_trigger,
        corpus_id,
        part,
        sum(uses) as size
    from open_uses
    group by all
),

reached as materialized (
    from open_uses
    inner join {{ in_reach }} using (scope)
),

above_chance as (
    select
        merged_trigger,
        corpus_id,
        part,
        family,
        size,
        expected,
        sum(uses) / expected as ratio,
        row_number() over (
            partition by merged_trigger, corpus_id, part order by sum(uses) - size * expected desc, family
        ) = 1 as is_leading
    from reached
    inner join sizes using (merged_trigger, corpus_id, part)
    inner join {{ chance }} using (corpus_id, family)
    group by merged_trigger, corpus_id, part, family, size, expected
    having sum(uses) / size >= {{ least_ratio }} * expected
),

ordered as materialized (
    select
        *,
        row_number() over (partition by merged_trigger, corpus_id, part order by is_leading desc, ratio desc, family) as turn
    from above_chance
),

first_turns as (
    select
        merged_trigger,
        corpus_id,
        part,
        uses,
        min(turn) as turn
    from reached
    inner join ordered using (merged_trigger, corpus_id, part, family)
    group by merged_trigger, corpus_id, part, scope, uses
)

select
    merged_trigger,
    corpus_id,
    part,
    family,
    turn,
    expected,
    sum(uses) as uses,
    size + sum(uses) - sum(sum(uses)) over (partition by merged_trigger, corpus_id, part order by turn) as remaining
from ordered
inner join first_turns using (merged_trigger, corpus_id, part, turn)
group by merged_trigger, corpus_id, part, family, turn, expected, size
