-- The terms of CI and CWI (equations 4 and 10): n_L(x)² / (N_L · n(x)), and for context 1/m of that.
-- The class ALL has every mention. `adjacent_count` is n_L without context more than a word away.
--
-- Grain: one row per corpus, class, kind and item
-- Takes: items, frequencies, window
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
),

counts as (
    select
        corpus_id,
        class,
        kind,
        item,
        count(*) as class_count,
        count(*) filter (where nth = 1 or kind not in ('before', 'after')) as adjacent_count
    from spots
    group by corpus_id, class, kind, item
),

with_totals as (
    select
        *,
        (sum(class_count) over (partition by corpus_id, class, kind))::bigint as class_total
    from counts
)

select
    *,
    class_count::double * class_count
    / (class_total::double * corpus_count * if(kind in ('before', 'after'), {{ window }}, 1)) as score
from with_totals
left join {{ frequencies }} using (corpus_id, kind, item)
