-- What a bare name in brackets means: a part of speech at any level, or else a conjugation form, or else a word in
-- any form. The word may be named by its lemma or as it is written, as する is for 為る.
--
-- Grain: one row per name that means anything, with the values of one column that it stands for
-- Takes: corpus_id, names
with names as (
    select distinct unnest({{ names }}) as name
),

tags as (
    select distinct
        pos,
        conjugation_form
    from stored_word_types
    where corpus_id = {{ corpus_id }}
),

words as (
    from stored_word_types
    where
        corpus_id = {{ corpus_id }}
        and (modern_surface in {{ names }} or lemma in {{ names }} or split_part(lemma, '-', 1) in {{ names }})
),

meanings as (
    select
        name,
        1 as precedence,
        'pos' as column_name,
        pos as value
    from names
    inner join tags on contains('-' || pos || '-', '-' || name || '-')
    union all
    select
        name,
        2 as precedence,
        'conjugation_form' as column_name,
        conjugation_form as value
    from names
    inner join tags on contains('-' || conjugation_form || '-', '-' || name || '-')
    union all
    select
        name,
        case
            when name in (lemma, split_part(lemma, '-', 1)) or regexp_matches(conjugation_form, '^(終止|基本)形') then 3
            when conjugation_form = '' then 4
            else 5
        end as precedence,
        'lemma' as column_name,
        lemma as value
    from words
    inner join names on name in (modern_surface, lemma, split_part(lemma, '-', 1))
    where lemma <> ''
)

select
    name,
    column_name,
    list_sort(list(distinct value)) as meant
from meanings
group by name, column_name, precedence
qualify precedence = min(precedence) over (partition by name)
