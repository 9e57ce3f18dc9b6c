-- What may be a use: a word by the word rules, or a phrase by its spelling. A word takes the row of phrases.csv
-- that has its surface under `words`, or else such a row of its lemma.
--
-- Grain: one row per word, or per phrase and row; `rule_id` is NULL for a word with no row
-- Takes: marked_words, phrase_matches, phrases, spellings (of the phrases), vocabulary
with word_rules as (
    select
        rule_id,
        trigger,
        string_split(words, ' ') as surfaces
    from {{ phrases }}
    where words <> ''
),

trigger_words as (
    select
        word_id,
        surface,
        modern_surface,
        lemma,
        trigger_kind,
        arg_min(rule_id, (not list_contains(surfaces, modern_surface), rule_id)) as rule_id
    from {{ vocabulary }}
    left join word_rules on trigger = lemma or (trigger_kind = 'adverb' and list_contains(surfaces, modern_surface))
    where trigger_kind is not null
    group by all
)

select
    sentence_id,
    position as first_position,
    position as last_position,
    surface as spelling,
    modern_surface as modern_spelling,
    lemma,
    trigger_kind as kind,
    rule_id,
    false as is_phrase
from {{ marked_words }}
inner join trigger_words using (word_id)
where not is_repeat
union all by name
select
    sentence_id,
    first_position,
    last_position,
    written as spelling,
    modern as modern_spelling,
    'adverb' as kind,
    rule_id,
    true as is_phrase
from {{ phrase_matches }}
inner join {{ spellings }} using (spelling)
