-- Gold classes against predicted ones, on equal spans. O stands for no mention with that span, so a
-- row adds up to the class's mentions and a column to its predictions.
--
-- Grain: one row per system and gold class
-- Takes: expected, judged, systems, columns (the predicted classes and O, each with its literal)
-- Where one span has several classes, `nth` pairs them off.
with missed as (
    select
        *,
        row_number() over (partition by system, sentence_id, start_offset, stop_offset order by class) as nth
    from {{ expected }}
    anti join {{ judged }} using (system, sentence_id, start_offset, stop_offset, class)
),

wrong as (
    select
        *,
        row_number() over (partition by system, sentence_id, start_offset, stop_offset order by class) as nth
    from {{ judged }}
    where not is_correct and not is_ignored
),

pairs as (
    select
        system,
        class as gold_class,
        class as predicted_class
    from {{ judged }}
    where is_correct
    union all
    select
        system,
        coalesce(missed.class, 'O') as gold_class,
        coalesce(wrong.class, 'O') as predicted_class
    from missed
    full join wrong using (system, sentence_id, start_offset, stop_offset, nth)
)

select
    pairs.system,
    pairs.gold_class,
{% for name, quoted in columns.items() %}
    count(*) filter (where pairs.predicted_class = {{ quoted }}) as {{ identifier(name) }}{{ "," if not loop.last }}
{% endfor %}
from pairs
group by pairs.system, pairs.gold_class
order by list_position({{ systems }}, pairs.system), pairs.gold_class = 'O', pairs.gold_class
