-- The families that follow a trigger more often than by chance, each with the uses that it is judged on. The one
-- with most uses above chance goes first, then the rest by their ratio to chance. Each is judged on the uses that
-- have none of the earlier ones, so that a family which only comes along (だろう after もし…なら) drops out.
-- The uses that the lexicon accounts for are set aside before the first turn.
--
-- Grain: one row per trigger, part and family; `uses` of the `remaining` ones have it in reach
-- Takes: open_uses, in_reach, chance
{% set least_ratio = 1.25 %}
with sizes as (
    select
        merged_trigger,
        corpus_id,
        part,
        count(*) as size
    from {{ open_uses }}
    group by all
),

above_chance as (
    select
        merged_trigger,
        corpus_id,
        part,
        family,
        size,
        expected,
        count(*) / expected as ratio,
        row_number() over (
            partition by merged_trigger, corpus_id, part order by count(*) - size * expected desc, family
        ) = 1 as is_leading
    from {{ in_reach }}
    inner join sizes using (merged_trigger, corpus_id, part)
    inner join {{ chance }} using (corpus_id, family)
    group by merged_trigger, corpus_id, part, family, size, expected
    having count(*) / size >= {{ least_ratio }} * expected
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
        min(turn) as turn
    from {{ in_reach }}
    inner join ordered using (merged_trigger, corpus_id, part, family)
    group by merged_trigger, corpus_id, part, sentence_id, first_position
)

select
    merged_trigger,
    corpus_id,
    part,
    family,
    turn,
    expected,
    count(*) as uses,
    size + count(*) - sum(count(*)) over (partition by merged_trigger, corpus_id, part order by turn) as remaining
from ordered
inner join first_turns using (merged_trigger, corpus_id, part, turn)
group by merged_trigger, corpus_id, part, family, turn, expected, size
