-- The places where one of some responses may start: a digest can let in a few more, which does no harm.
--
-- Grain: one row per such place; w1 to w5 are the surface ids from there on
-- Takes: sentences, vocabulary, responses (a relation for each length)
{% from "macros/words.jinja" import response_key %}
with lookup as (
    select list(if(in_response, surface_id, 0) order by word_id) as response_word_of
    from {{ vocabulary }}
),

surfaces as (
    select
        sentence_id,
        list_transform(word_ids, lambda id: response_word_of[id]) as words
    from {{ sentences }}
    cross join lookup
),

places as (
    select
        sentence_id,
        words,
        unnest(words) as w1,
        generate_subscripts(words, 1) as here
    from surfaces
),

runs as (
    select
        sentence_id,
        w1,
{% for index in range(2, 6) %}
        words[here + {{ index - 1 }}] as w{{ index }}{{ "," if not loop.last }}
{% endfor %}
    from places
    where w1 > 0
)

select *
from runs
where
{% for of_length in responses %}
    {{ "or " if not loop.first }}hash({{ response_key(loop.index) }}) in (select hash({{ response_key(loop.index) }}) from {{ of_length }})
{% endfor %}
