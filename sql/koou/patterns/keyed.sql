-- Writes out the words that matches are counted or sorted by. Each distinct run of words is written once.
--
-- Grain: one row per match, with key_`number`, which is empty where the run is
-- Takes: found, number, attribute (of a word type), between_words
{% set ids = "ids_" ~ number %}
with words as (
    select
        *,
        unnest({{ ids }}) as word_id,
        generate_subscripts({{ ids }}, 1) as position
    from (select distinct corpus_id, {{ ids }} from {{ found }}) as runs
),

written as (
    select
        corpus_id,
        {{ ids }},
        string_agg({{ attribute }}, {{ between_words }} order by position) as text
    from words
    inner join stored_word_types using (corpus_id, word_id)
    group by corpus_id, {{ ids }}
)

select
    found.*,
    coalesce(text, '') as key_{{ number }}
from {{ found }} as found
left join written using (corpus_id, {{ ids }})
