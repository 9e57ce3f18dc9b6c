-- A few sentences for each pair of the sheet, with the trigger and the response in 【】. They are drawn
-- by a hash, so that they are neither the most telling nor all from the first document.
--
-- Grain: one row per pair that the corpus has
-- Takes: occurrences, sentences, vocabulary, evaluated, examples (how many)
with drawn as materialized (
    select unnest(
        arg_min(occurrence, hash(response, sentence_id, ending_first, ending_last), {{ examples }}),
        recursive := true
    )
    from {{ occurrences }} as occurrence  -- noqa: AL05
    group by trigger_id, response
),

own_sentences as materialized (
    select *
    from {{ sentences }}
    semi join drawn using (sentence_id)
),

lookup as (
    select list(repeat(' ', gap) || surface order by word_id) as text_of
    from {{ vocabulary }}
),

-- Materialized, with no other join, because a join would copy the whole lookup into each row.
spelled as materialized (
    select
        sentence_id,
        list_select(text_of, word_ids) as texts
    from own_sentences
    cross join lookup
),

parts as materialized (
    select
        drawn.*,
        array_to_string(texts[:first_position - 1], '') as before,
        array_to_string(texts[first_position:last_position], '') as key,
        array_to_string(texts[last_position + 1:ending_first - 1], '') as between_text,
        array_to_string(texts[ending_first:ending_last], '') as ending,
        array_to_string(texts[ending_last + 1:], '') as after
    from drawn
    inner join spelled using (sentence_id)
)

select
    trigger,
    response,
    string_agg(
        concat(
            if(length(before) > 16, '…' || right(before, 15), before),
            '【', key, '】',
            if(length(between_text) > 80, left(between_text, 40) || '…' || right(between_text, 39), between_text),
            '【', ending, '】',
            if(length(after) > 16, left(after, 15) || '…', after)
        ),
        ' ／ ' order by length(between_text), sentence_id, first_position, ending_first, ending_last
    ) as examples
from parts
inner join {{ evaluated }} using (trigger_id)
group by trigger, response
