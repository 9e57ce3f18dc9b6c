-- Each use with its ending. docs/endings.md explains the method.
--
-- Grain: one row per use; the ending's columns are NULL for ∅
-- Takes: corpus_id, scopes, endings, chance, has_predicates, head_pattern, is_hits
select
    scopes.* exclude (place, scope, reaches_end),
{% if has_predicates %}
    -- The last word that can head a predicate, up to the ending's first word or the scope's end.
    last_position + nullif(length(regexp_extract(
        array_slice(scope, 1, coalesce(ending_first - last_position, -1)), {{ head_pattern }}
    )), 0) as predicate_position,
{% endif %}
{% if is_hits %}
    reaches_end and sentence_id in (
        select sentence_id
        from stored_mentions
        where corpus_id = {{ corpus_id }} and class = '{{ CUT_OFF_KEY }}'
    ) as is_cut_off,
{% else %}
    false as is_cut_off,
{% endif %}
    endings.* exclude (trigger_id, place),
    chance.expected
from {{ scopes }} as scopes
left join {{ endings }} as endings using (trigger_id, place)
left join {{ chance }} as chance using (family)
where trigger_id <> 0
