-- How the corpus writes the triggers that a pattern's texts name. `words` are the spellings that are one word
-- with one of the trigger's lemmas.
--
-- Grain: one row per name of a stored trigger
-- Takes: corpus_id, names
with named as materialized (
    select
        name,
        lemmas,
        spellings
    from (select distinct unnest({{ names }}) as name) as typed
    inner join stored_triggers on list_contains([trigger] || spellings || lemmas, name)
    where corpus_id = {{ corpus_id }}
    qualify row_number() over (partition by name order by trigger = name desc, uses desc, trigger desc) = 1
),

spelled as (
    select
        name,
        unnest(spellings) as surface,
        lemmas
    from named
),

words as (
    select
        name,
        list_sort(list(distinct surface)) as words
    from stored_word_types
    inner join spelled using (surface)
    where corpus_id = {{ corpus_id }} and list_contains(lemmas, lemma)
    group by name
)

select
    name,
    lemmas,
    coalesce(words, []) as words,
    spellings
from named
left join words using (name)
