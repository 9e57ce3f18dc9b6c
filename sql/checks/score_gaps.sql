-- What holds a ranking's scores down besides its wrong rows, at the largest N.
--
-- Grain: one row per ranking
-- Takes: scores, measures
select
    ({{ literal(measures) }})[measure_id] as measure,
    sum(unjudged)::bigint as unjudged,
    sum(unjudged_in_r)::bigint as unjudged_in_r,
    bool_or(listed < top) as is_short
from {{ scores }}
where top = (select if(min(each_n.top) = 0, 0, max(each_n.top)) from {{ scores }} as each_n)
group by measure_id
order by measure_id
