-- Where the sheet's pairs stand: the sentences of cell a, or else the uses that the profile links.
--
-- Grain: one row per pair and sentence, at the response's first start after the trigger
-- Takes: sheet_rows, cells, evaluated, vocabulary, first_uses, windows, linked (NULL without the profile)
{% from "macros/words.jinja" import response_key %}
with in_sheet as materialized (
    select distinct
        trigger_id,
        response
    from {{ sheet_rows }}
    inner join {{ evaluated }} using (trigger)
),

response_words as (
    select
        trigger_id,
        words,
        unnest(string_split(words, ' ')) as surface,
        generate_subscripts(string_split(words, ' '), 1) as position
    from {{ cells }}
    semi join in_sheet using (trigger_id, response)
),

keys as materialized (
    select
        trigger_id,
        words,
    {% for index in range(1, 6) %}
        max(if(position = {{ index }}, surface_id, 0)) as w{{ index }},
    {% endfor %}
        count(*) as length
    from response_words
    inner join {{ vocabulary }} using (surface)
    where word_id = surface_id
    group by trigger_id, words
),

following as materialized (
    select
        first_uses.*,
        position,
        {{ response_key(5) }}
    from {{ windows }}
    inner join {{ first_uses }} as first_uses using (sentence_id)
    where position > last_position
),

counted as (
    {% for length in range(1, 6) %}
    {{ "union all" if not loop.first }}
    select
        trigger_id,
        replace(words, ' ', '') as response,
        sentence_id,
        first_position,
        last_position,
        min(position)::integer as ending_first,
        ending_first + {{ length - 1 }} as ending_last
    from following
    inner join keys using (trigger_id, {{ response_key(length) }})
    where keys.length = {{ length }}
    group by trigger_id, words, sentence_id, first_position, last_position
    {% endfor %}
)

from counted
{% if linked %}
union all by name
select *
from {{ linked }}
semi join in_sheet using (trigger_id, response)
anti join {{ cells }} using (trigger_id, response)
{% endif %}
