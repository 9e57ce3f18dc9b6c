-- CI under each threshold from 0.001 to 0.9, nine to a decade, and under none.
--
-- Grain:  one row per corpus, class and threshold
-- Params: corpus_ids, train_id (NULL), mask_numbers, window
{% from "macros/entities.jinja" import ci_from, up_to_terms with context %}
with {{ up_to_terms(["mention", "character"]) }},

thresholds as (
    select digits.digit / pow(10, decades.decade) as threshold
    from range(1, 10) as digits (digit)
    cross join range(1, 4) as decades (decade)
    union all
    select 0 as threshold
)

select
    corpus,
    class,
    max(class_total) filter (where kind = 'mention') as mentions,
    'ci' as index,
    {{ ci_from("threshold") }} as value,
    threshold,
    null::varchar as chosen
from terms
cross join thresholds
inner join stored_corpora using (corpus_id)
where class <> 'ALL'
group by corpus, class, threshold
