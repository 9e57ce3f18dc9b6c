-- Spells each response, and completes the contingency table. a + c is the trigger's total.
--
-- Grain: one row per trigger and response
-- Takes: pair_counts, vocabulary, trigger_totals (trigger_id, sentences), corpus_total (sentences)
with surfaces as materialized (
    select distinct
        surface_id,
        surface
    from {{ vocabulary }}
    where in_response
)

select
    trigger_id,
    concat_ws(' ', word1.surface, word2.surface, word3.surface, word4.surface, word5.surface) as words,
    a,
    b,
    trigger_totals.sentences - a as c,
    corpus_total.sentences - trigger_totals.sentences - b as d
from {{ pair_counts }}
{% for index in range(1, 6) %}
left join surfaces as word{{ index }} on w{{ index }} = word{{ index }}.surface_id
{% endfor %}
inner join {{ trigger_totals }} as trigger_totals using (trigger_id)
cross join {{ corpus_total }} as corpus_total
