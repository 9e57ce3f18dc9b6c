-- Grain: one row per corpus, class and index that has a value
-- Takes: indices, threshold
select
    corpus,
    class,
    mentions,
    index,
    value,
    if(index = 'ci_cut', {{ threshold }}::double, null) as threshold,
    if(index = 'ci_cut', 'beforehand', null) as chosen
from {{ indices }}
unpivot (value for index in (columns(* exclude (corpus, class, mentions))))
where class <> 'ALL'
