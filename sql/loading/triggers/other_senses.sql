-- The candidates that a guard shows to be another word or sense. A guard names the neighbouring word by its
-- surface or part of speech, or the next two words together; ^ and $ are the sentence's ends.
--
-- Grain: one row per candidate that is ruled out
-- Takes: candidates, phrases, sentences, vocabulary
with guards as materialized (
    select
        rule_id,
        string_split(nullif(unless_after, ''), ' ') as unless_after,
        string_split(nullif(unless_before, ''), ' ') as unless_before
    from {{ phrases }}
    where unless_after <> '' or unless_before <> ''
),

with_guards as (
    from {{ candidates }}
    semi join guards using (rule_id)
),

guarded as materialized (
    select
        sentence_id,
        first_position,
        last_position,
        rule_id,
        if(first_position > 2, word_ids[first_position - 2], null) as second_last_id,
        if(first_position > 1, word_ids[first_position - 1], null) as last_id,
        word_ids[last_position + 1] as next_id,
        word_ids[last_position + 2] as second_next_id
    from {{ sentences }}
    inner join with_guards using (sentence_id)
),

words as materialized (
    select
        word_id,
        modern_surface as surface,
        string_split(pos, '-') as levels,
        [modern_surface, levels[1], levels[1] || '-' || levels[2], levels[1] || '-' || levels[2] || '-' || levels[3], pos] as names
    from {{ vocabulary }}
    where word_id in (select unnest([second_last_id, last_id, next_id, second_next_id]) from guarded)
)

select
    sentence_id,
    first_position,
    last_position,
    rule_id
from guarded
inner join guards using (rule_id)
left join words as second_last on second_last_id = second_last.word_id
left join words as last on last_id = last.word_id
left join words as next on next_id = next.word_id
left join words as second_next on second_next_id = second_next.word_id
where
    list_has_any(unless_after, coalesce(last.names, ['^']) || [second_last.surface || last.surface])
    or list_has_any(
        unless_before,
        coalesce(next.names, ['$']) || [next.surface || second_next.surface, next.surface || second_next.levels[1]]
    )
