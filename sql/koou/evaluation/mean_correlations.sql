-- Grain: one row per two measures, the earlier first; the mean is over the triggers that have a ρ
-- Takes: comparisons, correlations
select
    id_a,
    id_b,
    avg(correlations.rho order by trigger_id) as rho,
    min(correlations.rho) as rho_min,
    max(correlations.rho) as rho_max,
    count(correlations.rho) as triggers,
    coalesce(sum(correlations.pairs) filter (where correlations.rho is not null), 0)::bigint as pairs
from {{ comparisons }}
left join {{ correlations }} as correlations using (id_a, id_b)
group by id_a, id_b
