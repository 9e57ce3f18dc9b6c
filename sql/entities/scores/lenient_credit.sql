-- The lenient schemes of SemEval-2013, as nervaluate has them. From left to right, each prediction takes the
-- best overlapping mention that none has taken. A class is matched apart from the others, and ALL over all.
--
--     exact:   1 for the same span, whatever the class
--     partial: that, or 1/2 for an overlap
--     type:    1 for an overlap with the same class, the nearest first
--
-- Grain: one row per system and prediction, under its class and again under ALL
-- Takes: judged, gold_spans, match
with recursive predictions as (
    select
        system,
        sentence_id,
        start_offset,
        stop_offset,
        class as own_class,
        unnest([class, 'ALL']) as class,
        row_number() over (partition by system, sentence_id order by start_offset, stop_offset, class) as nth
    from {{ judged }}
    where not is_ignored
),

mentions as (
    select
        sentence_id,
        start_offset as gold_start,
        stop_offset as gold_stop,
        class as gold_class,
        row_number() over (partition by sentence_id order by start_offset, stop_offset, class) as mention
    from {{ gold_spans }}
    where class <> 'OPTIONAL'
),

overlapping as (
    select
        *,
        abs(start_offset - gold_start) + abs(stop_offset - gold_stop) as distance,
        case
            when {{ match }} = 'type' then (own_class = gold_class)::double
            when distance = 0 then 1
            when {{ match }} = 'partial' then 0.5
            else 0
        end as credit
    from predictions
    inner join mentions using (sentence_id)
    where gold_start < stop_offset and start_offset < gold_stop and class in (gold_class, 'ALL')
),

turns as (
    select
        system,
        sentence_id,
        class,
        nth,
        row_number() over (partition by system, sentence_id, class order by nth) as turn,
        list({ 'mention': mention, 'credit': credit } order by credit desc, if(credit = 1, distance, 0), mention) as choices
    from overlapping
    group by system, sentence_id, class, nth
),

taking as (
    select
        system,
        sentence_id,
        class,
        nth,
        turn,
        [choices[1].mention] as taken,
        choices[1].credit as credit
    from turns
    where turn = 1
    union all
    select
        system,
        sentence_id,
        class,
        nth,
        turn,
        list_append(taken, choice.mention) as taken,
        choice.credit as credit
    from (
        select
            turns.*,
            taken,
            list_filter(choices, lambda each: not list_contains(taken, each.mention))[1] as choice
        from taking
        inner join turns using (system, sentence_id, class)
        where turns.turn = taking.turn + 1
    )
)

select
    system,
    sentence_id,
    start_offset,
    stop_offset,
    class,
    coalesce(credit, 0) as credit
from predictions
left join taking using (system, sentence_id, class, nth)
