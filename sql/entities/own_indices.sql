-- Grain: one row per corpus, class and index that has a value
with indices as (
    {{ subquery("entities/indices") }}
)

select
    corpus,
    class,
    mentions,
    index,
    value,
    if(index = 'ci_cut', {{ bind("threshold") }}::double, null) as threshold,
    if(index = 'ci_cut', 'beforehand', null) as chosen
from indices
unpivot (value for index in (columns(* exclude (corpus, class, mentions))))
where class <> 'ALL'
