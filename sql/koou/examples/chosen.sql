-- The uses to show: the first ones, or a random sample. A use's place in the draw depends only on
-- the seed and its id, so a larger sample holds the smaller.
--
-- Grain: one row per use
-- Takes: selected, top (per trigger; 0 is all), is_random, seed, ending, family (NULL for any),
--        once_a_sentence, is_shortlisted (whether to find the last lot first, which spares sorting them all)
with matching as {{ "" if is_random else "not" }} materialized (
    select
        *,
        {{ "md5(" ~ seed ~ "::varchar || id)" if is_random else "(corpus_id::bigint << 40) + sentence_id" }} as lot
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
    {% if is_shortlisted %}
        list_max(min(lot, {{ top }})) as last_lot,
    {% endif %}
        count(*) as total
    from matching
    group by trigger
)

select * exclude (lot{{ ", last_lot" if is_shortlisted }})
from matching
inner join totals using (trigger)
{% if is_shortlisted %}
where lot <= last_lot
{% endif %}
{% if top %}
qualify row_number() over (partition by trigger order by lot, corpus_id, sentence_id, first_position) <= {{ top }}
{% endif %}
