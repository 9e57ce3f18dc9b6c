-- The difference in F, its paired bootstrap interval, and the two-sided p of a paired permutation test.
--
-- Grain: one row per class; ALL and MACRO come last
-- Takes: observed, resampled, permuted (each of differences), disagreements, resamples, a
{% from "macros/entities.jinja" import interval %}
with intervals as (
    select
        class,
        {{ interval("difference") }}
    from {{ resampled }}
    group by class
),

-- Sums that are equal but for rounding must tie. The observed order counts as one of the permutations.
tests as (
    select
        class,
        (1 + count_if(abs(permuted.difference) >= abs(observed.difference) - 1e-12)) / (1 + {{ resamples }}) as p
    from {{ observed }} as observed
    inner join {{ permuted }} as permuted using (class)
    group by class
),

found as (
    select
        if(grouping(class) = 1, 'ALL', class) as class,
        count(*) filter (where predicted_by = {{ a }}) as only_a,
        count(*) filter (where predicted_by <> {{ a }}) as only_b
    from {{ disagreements }}
    where is_mention
    group by rollup (class)
)

select
    class,
    gold,
    f1_a,
    f1_b,
    difference,
    difference_low,
    difference_high,
    p,
    if(class = 'MACRO', null, coalesce(only_a, 0)) as only_a,
    if(class = 'MACRO', null, coalesce(only_b, 0)) as only_b
from {{ observed }}
left join intervals using (class)
left join tests using (class)
left join found using (class)
order by class = 'MACRO', class = 'ALL', class
