-- n_L(x). The class ALL has every mention. An item's (sentence_id, place, nth) says where it stands, so that a
-- class counts a spot once where its mentions overlap. `adjacent_count` leaves out context more than a word away.
--
-- Grain: one row per corpus, class, kind and item
-- Takes: items, kinds
with spots as (
    select distinct
        corpus_id,
        unnest([class, 'ALL']) as class,
        kind,
        item,
        sentence_id,
        place,
        nth
    from {{ items }}
    where list_contains({{ kinds }}, kind)
)

select
    corpus_id,
    class,
    kind,
    item,
    count(*) as class_count,
    count(*) filter (where nth = 1 or kind not in ('before', 'after')) as adjacent_count
from spots
group by corpus_id, class, kind, item
