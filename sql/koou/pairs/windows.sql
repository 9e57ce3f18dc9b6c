-- The paper's response is a run of one to five response words, and it is counted once in a sentence.
-- A window stands for all the responses that start at one word: its prefixes w1, w1 w2, and so on.
--
-- `recurs` is the length of the longest prefix that starts again later in the sentence. Counting a
-- prefix only where it is longer than that counts it at its last start, so count(*) counts sentences.
-- And a response follows a trigger if its last start does. In 雨 だ が 風 だ:
--
--   position  w1  w2  recurs  counts
--   2         だ  が  1       だ が
--   3         が      0       が
--   5         だ      0       だ
--
-- Grain: one row per response word, with its sentence's other columns; w1 to w5 are surface ids, and 0 past the run's end
-- Takes: sentences (word_ids), vocabulary
{% set LONG_SENTENCE = 100 %}
{% set NEARBY = 20 %}
{# How many of the window's words match at best, among the starts of w1 from `farthest` up to here. #}
{% macro longest_match(farthest) -%}
    list_sort(list_transform(list_filter(range({{ farthest }}, here), lambda there: words[there] = w1), lambda there: case
            when words[there - 1] is distinct from w2 then 1
            when w3 = 0 or words[there - 2] is distinct from w3 then 2
            when w4 = 0 or words[there - 3] is distinct from w4 then 3
            when w5 = 0 or words[there - 4] is distinct from w5 then 4
            else 5
        end))[-1]
{%- endmacro %}
with lookup as (
    select list(if(in_response, surface_id, 0) order by word_id) as response_word_of
    from {{ vocabulary }}
),

-- list_position finds a first place quickly, and a last one is wanted. So `words` runs backwards:
-- the word after words[here] is words[here - 1]. A word that is no response word is 0.
reversed as (
    select
        sentences.* exclude (word_ids),
        list_select(response_word_of, list_reverse(word_ids)) as words
    from {{ sentences }} as sentences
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
    -- The last line alone is the definition. It is quadratic, and those above it are shortcuts.
    case
        when list_position(words, w1) = here then 0  -- w1 never comes again
        when w2 = 0 or list_position(words, w2) = here - 1 then 1  -- w1 does, but w2 does not
        when here > {{ LONG_SENTENCE }} and {{ longest_match("here - " ~ NEARBY) }} = 5 then 5  -- text that repeats itself
        else {{ longest_match("1") }}
    end::tinyint as recurs
from runs
