-- The classes from the hardest down, each with the reason in words.
--
-- Grain: one row per corpus and class; ALL comes last
-- Takes: evidence, terms, wording (key, phrase), separator, train_id
with examples as (
    select
        corpus_id as teacher_id,
        class,
        max(class_total) as examples
    from {{ terms }}
    where kind = 'mention'
    group by corpus_id, class
),

explained as (
    select
        evidence.*,
        coalesce(examples.examples, 0) as examples,
        [
            case
                when examples.examples is null then 'no_example'
                when examples.examples = 1 then 'one_example'
                when examples.examples < 30 then 'few_examples'
            end,
            case when inside >= 0.5 then 'own_words' when unseen_words >= 0.3 then 'new_words' end,
            case
                when inside >= 0.5 or examples.examples is null or unseen_words >= 0.9 then null
                when consistency < 0.25 * (1 - unseen_words) then 'mostly_outside'
                when consistency < 0.6 * (1 - unseen_words) then 'often_outside'
                else 'inside'
            end,
            case when context >= 0.3 then 'context' when context >= 0.1 then 'some_context' when inside < 0.5 then 'no_context' end
        ] as reasons
    from {{ evidence }} as evidence
    left join examples on coalesce({{ train_id }}, evidence.corpus_id) = examples.teacher_id and evidence.class = examples.class
)

select
    corpus,
    class,
    mentions,
    difficulty,
    (
        select string_agg(replace(phrase, '{n}', format('{:.0f}', if(key = 'new_words', 100 * unseen_words, examples))),
            {{ separator }} order by list_position(reasons, key))
        from {{ wording }}
        where list_contains(reasons, key)
    ) as reason,
    inside,
    context,
    examples
from explained
inner join stored_corpora using (corpus_id)
order by corpus_id, class = 'ALL', round(difficulty, 12) desc, class
