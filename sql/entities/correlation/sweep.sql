-- How CI's correlation with the mean F moves with its threshold (Figure 4). Of equals, the lowest is best.
--
-- Grain: one row per corpus and threshold
-- Takes: coefficients
select
    corpus,
    threshold,
    * exclude (corpus, threshold, index, system, chosen),
    r is not null and row_number() over (partition by corpus order by round(r, 12) desc nulls last, threshold) = 1 as is_best
from {{ coefficients }}
where index = 'ci' and system = 'MEAN'
order by corpus, threshold
