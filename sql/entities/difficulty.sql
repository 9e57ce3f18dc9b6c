-- The classes from the hardest down, each with the reason in words.
--
-- Grain:  one row per corpus and class; ALL comes last
-- Params: corpus_ids, train_id, mask_numbers, window
{% from "macros/entities.jinja" import up_to_terms with context %}
with {{ up_to_terms(["mention", "word", "character", "before", "after"]) }},

forecast as (
    {{ subquery("entities/forecast") }}
),

examples as (
    select
        corpus_id as teacher_id,
        class,
        max(class_total) as examples
    from terms
    where kind = 'mention'
    group by corpus_id, class
),

explained as (
    select
        forecast.*,
        coalesce(examples.examples, 0) as examples
    from forecast
    left join examples on coalesce({{ bind("train_id") }}, forecast.corpus_id) = examples.teacher_id and forecast.class = examples.class
)

select
    corpus,
    class,
    mentions,
    difficulty,
    concat_ws(
        '; ',
        case
            when examples = 0 then 'no example to learn from'
            when examples < 30 then format('only {} to learn from', if(examples = 1, '1 example', examples || ' examples'))
        end,
        case
            when inside >= 0.5 then 'its own words give it away'
            when unseen_words >= 0.3 then format('{:.0f}% of its words are new', 100 * unseen_words)
        end,
        case
            when inside >= 0.5 or examples = 0 or unseen_words >= 0.9 then null
            when consistency < 0.25 * (1 - unseen_words) then 'its known words mostly stand outside the class'
            when consistency < 0.6 * (1 - unseen_words) then 'its known words often stand outside the class'
            else 'its known words keep to the class'
        end,
        case
            when context >= 0.3 then 'the words beside it give it away'
            when context >= 0.1 then 'the words beside it help'
            when inside < 0.5 then 'the words beside it say little'
        end
    ) as reason,
    inside,
    context,
    examples
from explained
inner join stored_corpora using (corpus_id)
order by corpus_id, class = 'ALL', round(difficulty, 12) desc, class
