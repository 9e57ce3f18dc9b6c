-- Whether groups differ in their families: Pearson's chi-square with no correction, Cramér's V, and
-- Haberman's adjusted residual for each cell. With no groups, the triggers are what is compared.
-- A 2 x 2 table also gets Fisher's exact test, two-sided, where an expected count is under 5 or n under 1,000.
-- Along an axis, each family gets Cochran and Armitage's test for a trend, within each value of the other groups.
--
-- Grain: one row per trigger, group and family, with the table's test on each
-- Takes: counts (as tested_counts), groups, axis (the group that is a number or a date, if any)
{% from "macros/groups.jinja" import group_columns %}
{% from "macros/statistics.jinja" import chi2_p %}
with counts as materialized (
    select
        {{ "trigger" if groups else "''" }} as table_key,
        * replace (uses::double as uses)
    from {{ counts }}
),

row_totals as (
    select
        table_key,
        trigger,
        grouped,
        min(place) as place,
        sum(uses) as row_total
    from counts
    group by all
),

column_totals as (
    select
        table_key,
        family,
        sum(uses) as column_total,
        sum(sum(uses)) over (partition by table_key) as n
    from counts
    group by table_key, family
),

cells as materialized (
    select
        row_totals.*,
        family,
        column_total,
        n,
        coalesce(uses, 0) as observed,
        row_total * column_total / n as expected,
        (observed - expected) / nullif(sqrt(expected * (1 - row_total / n) * (1 - column_total / n)), 0) as residual
    from row_totals
    inner join column_totals using (table_key)
    left join counts using (table_key, trigger, grouped, family)
),

tests as (
    select
        table_key,
        count(distinct row(trigger, grouped)) - 1 as row_df,
        count(distinct family) - 1 as column_df,
        nullif(row_df * column_df, 0) as df,
        if(df is null, null, sum(pow(observed - expected, 2) / expected)) as chi2,
        sqrt(chi2 / any_value(n) / nullif(least(row_df, column_df), 0)) as cramers_v,
        min(expected) as least_expected
    from cells
    group by table_key
),

corners as (
    select cells.*
    from cells
    inner join tests using (table_key)
    where df = 1 and (least_expected < 5 or n < 1000)
    qualify row_number() over (partition by table_key order by trigger, grouped, family) = 1
),

-- Every table with the same margins, by the count in one cell.
possible as (
    select
        table_key,
        observed,
        row_total,
        column_total,
        n,
        unnest(range(greatest(0, row_total + column_total - n)::bigint, least(row_total, column_total)::bigint + 1)) as k
    from corners
),

weighed as (
    select
        *,
        -lgamma(k + 1) - lgamma(row_total - k + 1) - lgamma(column_total - k + 1)
        - lgamma(n - row_total - column_total + k + 1) as log_weight,
        exp(log_weight - max(log_weight) over (partition by table_key)) as weight,
        log_weight <= 1e-7 + max(log_weight) filter (where k = observed) over (partition by table_key) as is_as_rare
    from possible
),

exact as (
    select
        table_key,
        sum(weight) filter (where is_as_rare) / sum(weight) as fisher_p
    from weighed
    group by table_key
){{ "," if axis }}

{% if axis %}
scored as (
    select
        *,
        row(table_key, family{% for name in groups if name != axis.name %}, grouped.{{ identifier(name) }}{% endfor %}) as line,
        {{ "epoch" if axis.is_date }}(grouped.{{ identifier(axis.name) }})::double as score
    from cells
    where score is not null
),

centred as (
    select
        *,
        score - sum(score * row_total) over (partition by line) / sum(row_total) over (partition by line) as centred_score,
        sum(observed) over (partition by line) / sum(row_total) over (partition by line) as line_share
    from scored
    qualify count(*) over (partition by line) > 1
),

trends as (
    select
        table_key,
        grouped,
        family,
        sum(observed * centred_score) over (partition by line)
        / nullif(sqrt(line_share * (1 - line_share) * sum(row_total * pow(centred_score, 2)) over (partition by line)), 0) as trend_z
    from centred
)
{% endif %}

select
    trigger,
    {{ group_columns(groups) }}
    family,
    observed::bigint as uses,
    observed / row_total as share,
    expected,
    residual,
    {{ chi2_p("pow(residual, 2)", "1") }} as residual_p,
    chi2,
    df,
    {{ chi2_p("chi2", "df") }} as p,
    cramers_v,
    fisher_p{{ "," if axis }}
{% if axis %}
    trend_z,
    {{ chi2_p("pow(trend_z, 2)", "1") }} as trend_p
{% endif %}
from cells
inner join tests using (table_key)
left join exact using (table_key)
{% if axis %}
left join trends using (table_key, grouped, family)
{% endif %}
order by place, trigger, grouped, family = '(rest)', column_total desc, family
