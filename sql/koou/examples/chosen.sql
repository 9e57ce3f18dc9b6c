-- The uses to show: the first ones, or a random sample. A use's place in the draw depends only on
-- the seed and its id, so a larger sample holds the smaller.
--
-- Grain: one row per use
-- Takes: selected, limit (per trigger; 0 is all), is_random, seed, ending, family (NULL for any),
--        once_a_sentence
with matching as not materialized (
    select *
    from {{ selected }}
    where
        {{ "ending = " ~ ending if ending else "true" }}
        and {{ "family = " ~ family if family else "true" }}
    {% if once_a_sentence %}
    qualify row_number() over (partition by trigger, corpus_id, sentence_id order by first_position) = 1
    {% endif %}
),

totals as (
    select
        trigger,
        count(*) as total
    from matching
    group by trigger
),

drawn as (
    select *
    from matching
    {% if limit %}
    qualify row_number() over (
        partition by trigger
        order by {{ "md5(" ~ seed ~ "::varchar || id)," if is_random }} corpus_id, sentence_id, first_position
    ) <= {{ limit }}
    {% endif %}
)

select *
from drawn
inner join totals using (trigger)
