-- Pairs each mention that a system missed with its wrong predictions there: one of the same span if
-- there is one, and otherwise each that overlaps it. What finds no partner is missed or spurious.
--
-- Grain: one row per system and error
-- Takes: expected, judged
with missed as (
    select
        system,
        sentence_id,
        start_offset as gold_start,
        stop_offset as gold_stop,
        class as gold_class
    from {{ expected }}
    anti join {{ judged }} using (system, sentence_id, start_offset, stop_offset, class)
),

wrong as (
    select
        system,
        sentence_id,
        start_offset as predicted_start,
        stop_offset as predicted_stop,
        class as predicted_class
    from {{ judged }}
    where not is_correct and not is_ignored
),

overlapping as (
    select
        *,
        gold_start = predicted_start and gold_stop = predicted_stop as is_same_span
    from missed
    inner join wrong using (system, sentence_id)
    where gold_start < predicted_stop and predicted_start < gold_stop
),

paired as materialized (
    select *
    from overlapping
    qualify
        is_same_span
        or not (
            bool_or(is_same_span) over (partition by system, sentence_id, gold_start, gold_stop)
            or bool_or(is_same_span) over (partition by system, sentence_id, predicted_start, predicted_stop)
        )
)

select -- noqa: AM07
    * exclude (is_same_span),
    case when is_same_span then 'class' when gold_class = predicted_class then 'boundary' else 'both' end as kind
from paired
union all by name
select
    *,
    'missed' as kind
from missed
anti join paired using (system, sentence_id, gold_start, gold_stop, gold_class)
union all by name
select
    *,
    'spurious' as kind
from wrong
anti join paired using (system, sentence_id, predicted_start, predicted_stop, predicted_class)
