-- The terms of CI and CWI (equations 4 and 10): n_L(x)² / (N_L · n(x)), and for context 1/m of that.
--
-- Grain: one row per corpus, class, kind and item
-- Takes: class_counts, frequencies, window
with with_totals as (
    select
        *,
        (sum(class_count) over (partition by corpus_id, class, kind))::bigint as class_total
    from {{ class_counts }}
)

select
    *,
    class_count::double * class_count
    / (class_total::double * corpus_count * if(kind in ('before', 'after'), {{ window }}, 1)) as score
from with_totals
left join {{ frequencies }} using (corpus_id, kind, item)
