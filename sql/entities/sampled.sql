-- FE, FW and FC at a fixed size: the expected share of distinct items among `sample` of them, drawn
-- without replacement (rarefaction). No row where the class has fewer.
--
-- Grain:  one row per corpus, class and kind
-- Reads:  terms
-- Params: sample
with spectrum as (
    select
        corpus_id,
        class,
        kind,
        class_total,
        class_count,
        count(*) as items
    from terms
    where kind in ('mention', 'word', 'character') and class_total >= {{ bind("sample") }}
    group by corpus_id, class, kind, class_total, class_count
),

chances as (
    select
        *,
        list_product(
            list_transform(range({{ bind("sample") }}), lambda drawn: greatest(0, 1 - class_count / (class_total - drawn)))
        ) as never_drawn
    from spectrum
)

select
    corpus_id,
    class,
    kind,
    sum(items * (1 - never_drawn)) / {{ bind("sample") }} as variety
from chances
group by corpus_id, class, kind
