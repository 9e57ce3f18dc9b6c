-- Every run of whole words that spells one of the spellings. Runs are first narrowed by the ids of
-- their first two words, so that few strings are built.
--
-- Grain: one row per spelling and place; written and modern are the run's own two spellings
-- Takes: spellings (spelling), sentences (sentence_id, word_ids), vocabulary,
--        as_written (if not, ひょっと finds ひよつと too)
{% set modern_surface = "surface" if as_written else "modern_surface" %}
{# How many of the words spell it, if any do. #}
{% macro words_in(texts) -%}
    case
            when {{ texts }}[1] = spelling then 1
            when {{ texts }}[1] || {{ texts }}[2] = spelling then 2
            when starts_with(array_to_string({{ texts }}, ''), spelling) then list_position(
                list_transform(range(1, len({{ texts }}) + 1), lambda n: array_to_string({{ texts }}[:n], '')), spelling
            )
        end
{%- endmacro %}
with surfaces as (
    select
        word_id,
        surface
    from {{ vocabulary }}
    union all
    select
        word_id,
        {{ modern_surface }}
    from {{ vocabulary }}
    where {{ modern_surface }} <> surface
),

cuts as (
    select distinct
        spelling,
        spelling[:firsts.i] as first_word,
        spelling[firsts.i + 1:seconds.j] as second_word
    from {{ spellings }}, range(1, length(spelling) + 1) as firsts (i), range(i, length(spelling) + 1) as seconds (j)
    where j > i or i = length(spelling)
),

openings as materialized (
    select distinct
        cuts.spelling,
        firsts.word_id as first_id,
        coalesce(seconds.word_id, 0) as second_id
    from cuts
    inner join surfaces as firsts on cuts.first_word = firsts.surface
    left join surfaces as seconds on cuts.second_word = seconds.surface
    where cuts.second_word = '' or seconds.word_id is not null
),

lookup as materialized (
    select
        list(surface order by word_id) as surface_of,
        list({{ modern_surface }} order by word_id) as modern_surface_of
    from {{ vocabulary }}
),

words as (
    select
        sentence_id,
        word_ids,
        unnest(word_ids) as first_id,
        generate_subscripts(word_ids, 1)::integer as first_position
    from {{ sentences }}
),

starts as (
    select
        sentence_id,
        first_position,
        first_id,
        unnest([0, word_ids[first_position + 1]]) as second_id
    from words
    where first_id in (select first_id from openings)
),

opened as materialized (
    select distinct
        sentence_id,
        first_position,
        spelling
    from starts
    inner join openings using (first_id, second_id)
),

-- Joining the sentences again is faster than carrying their lists through the join above.
candidates as materialized (
    select
        opened.*,
        word_ids[first_position:first_position + length(spelling)] as following
    from {{ sentences }}
    inner join opened using (sentence_id)
),

spelled_out as materialized (
    select
        candidates.*,
        list_select(surface_of, following) as texts,
        list_select(modern_surface_of, following) as modern_texts
    from candidates
    cross join lookup
),

measured as materialized (
    select
        *,
        coalesce({{ words_in("texts") }}, {{ words_in("modern_texts") }}) as word_count
    from spelled_out
)

select
    sentence_id,
    first_position,
    first_position + word_count - 1 as last_position,
    spelling,
    if(texts = modern_texts, spelling, array_to_string(texts[:word_count], '')) as written,
    if(texts = modern_texts, spelling, array_to_string(modern_texts[:word_count], '')) as modern
from measured
where word_count is not null
