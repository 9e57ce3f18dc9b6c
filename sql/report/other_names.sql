-- What else a trigger may be typed as: its lemmas, its readings, and spellings that the selected uses lack.
--
-- Grain: one row per trigger that has any
-- Takes: linked
with forms as (
    select distinct
        corpus_id,
        trigger,
        form
    from {{ linked }}
),

stored as (
    select
        corpus_id,
        unnest(spellings) as form,
        spellings || lemmas as names
    from stored_triggers
    union all
    select distinct
        corpus_id,
        surface as form,
        [reading] as names
    from stored_word_types
    where starts_with(pos, '副詞')
)

select
    trigger,
    list_sort(list_distinct(flatten(list(names)))) as names
from forms
inner join stored using (corpus_id, form)
group by trigger
order by trigger
