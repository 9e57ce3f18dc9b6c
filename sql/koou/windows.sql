-- The one to five words that start at each response word. `recurs` is the length of the longest prefix
-- that starts again later in the sentence. A response is counted only where it is longer than that, at
-- its last start, so every count is of sentences without a count(distinct).
--
-- Sentences are reversed because list_position finds a first place quickly, and a last one is wanted.
--
-- Grain: one row per response word, with its sentence's other columns; w1 to w5 are surface ids, and 0 past the run's end
-- Reads: vocabulary, counted_sentences (word_ids)
{% macro longest_match(start) -%}
    list_sort(list_transform(list_filter(range({{ start }}, here), lambda there: words[there] = w1), lambda there: case
            when words[there - 1] is distinct from w2 then 1
            when w3 = 0 or words[there - 2] is distinct from w3 then 2
            when w4 = 0 or words[there - 3] is distinct from w4 then 3
            when w5 = 0 or words[there - 4] is distinct from w5 then 4
            else 5
        end))[-1]
{%- endmacro %}
with lookup as (
    select list(if(in_response, surface_id, 0) order by word_id) as response_word_of
    from vocabulary
),

reversed as (
    select
        counted_sentences.* exclude (word_ids),
        list_select(response_word_of, list_reverse(word_ids)) as words
    from counted_sentences
    cross join lookup
),

places as (
    select
        *,
        unnest(words) as w1,
        generate_subscripts(words, 1)::integer as here
    from reversed
),

runs as (
    select
        *,
        coalesce(words[here - 1], 0) as w2,
        if(w2 > 0, coalesce(words[here - 2], 0), 0) as w3,
        if(w3 > 0, coalesce(words[here - 3], 0), 0) as w4,
        if(w4 > 0, coalesce(words[here - 4], 0), 0) as w5
    from places
    where w1 > 0
)

select
    * exclude (words, here),
    (len(words) + 1 - here)::usmallint as position,
    case
        when list_position(words, w1) = here then 0
        when w2 = 0 or list_position(words, w2) = here - 1 then 1
        -- The search is quadratic, and a long sentence that only repeats itself need not pay for it.
        when here > 100 and {{ longest_match("here - 20") }} = 5 then 5
        else {{ longest_match("1") }}
    end::tinyint as recurs
from runs
