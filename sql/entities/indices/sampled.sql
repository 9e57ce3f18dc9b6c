-- FE, FW and FC at a fixed size: the expected share of distinct items among `sample` of them, drawn
-- without replacement (rarefaction). NULL where the class has fewer.
--
-- Grain: one row per corpus and class
-- Takes: terms, sample
with spectrum as (
    select
        corpus_id,
        class,
        kind,
        class_total,
        class_count,
        count(*) as items
    from {{ terms }}
    where kind in ('mention', 'word', 'character') and class_total >= {{ sample }}
    group by corpus_id, class, kind, class_total, class_count
),

chances as (
    select
        *,
        list_product(
            list_transform(range({{ sample }}), lambda drawn: greatest(0, 1 - class_count / (class_total - drawn)))
        ) as never_drawn
    from spectrum
)

select
    corpus_id,
    class,
    sum(items * (1 - never_drawn)) filter (where kind = 'mention') / {{ sample }} as fe_fixed,
    sum(items * (1 - never_drawn)) filter (where kind = 'word') / {{ sample }} as fw_fixed,
    sum(items * (1 - never_drawn)) filter (where kind = 'character') / {{ sample }} as fc_fixed
from chances
group by corpus_id, class
