-- The sentences that may have one of some responses: a digest can let in a few more, which does no harm.
--
-- Grain: one row per sentence
-- Takes: sentences, vocabulary, responses (with their digests, a relation for each length)
{% from "macros/words.jinja" import response_key %}
with lookup as (
    select list(if(in_response, surface_id, 0) order by word_id) as response_word_of
    from {{ vocabulary }}
),

surfaces as (
    select
        sentence_id,
        list_select(response_word_of, word_ids) as words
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
),

probes as (
{% for of_length in responses %}
    {{ "union all " if not loop.first }}select sentence_id
    from runs
    where w{{ loop.index }} > 0 and hash({{ response_key(loop.index) }}) in (select digest from {{ of_length }})
{% endfor %}
)

select distinct sentence_id
from probes
