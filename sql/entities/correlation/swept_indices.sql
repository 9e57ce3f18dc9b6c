-- CI under each threshold from 0.001 to 0.9, nine to a decade, and under none.
--
-- Grain: one row per corpus, class and threshold
-- Takes: terms
{% from "macros/entities.jinja" import terms_from %}
with thresholds as (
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
    {{ terms_from("threshold", "kind = 'character'") }} as value,
    threshold,
    null::varchar as chosen
from {{ terms }}
cross join thresholds
inner join stored_corpora using (corpus_id)
where class <> 'ALL'
group by corpus, class, threshold
