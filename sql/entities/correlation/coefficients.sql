-- Pearson's r and Spearman's rho over classes, with 95% intervals (for rho, by Bonett and Wright 2000).
-- NULL under three classes, or where one side is constant; the intervals need four.
--
-- Grain: one row per corpus, index, threshold and system
-- Takes: points
{% from "macros/entities.jinja" import bound %}
{% set series = "corpus, index, system, threshold, chosen" %}
-- Sums that are equal but for the order of their terms must tie.
with rounded as (
    select * replace (round(value, 12) as value, round(f1, 12) as f1)
    from {{ points }}
),

ranked as (
    select
        *,
    {% for side in ["value", "f1"] %}
        rank() over (partition by {{ series }} order by {{ side }})
        + (count(*) over (partition by {{ series }}, {{ side }}) - 1) / 2 as {{ side }}_rank{{ "," if not loop.last }}
    {% endfor %}
    from rounded
),

coefficients as (
    select
        {{ series }},
        count(*) as classes,
        count(*) >= 3 and min(value) < max(value) and min(f1) < max(f1) as is_defined,
        if(is_defined, corr(value, f1 order by class), null) as r,
        if(is_defined, corr(value_rank, f1_rank order by class), null) as rho
    from ranked
    group by {{ series }}
)

select
    corpus,
    index,
    system,
    classes,
    r,
    {{ bound("r", "classes", "-") }} as r_low,
    {{ bound("r", "classes", "+") }} as r_high,
    rho,
    {{ bound("rho", "classes", "-", "(1 + rho * rho / 2)") }} as rho_low,
    {{ bound("rho", "classes", "+", "(1 + rho * rho / 2)") }} as rho_high,
    threshold,
    chosen
from coefficients
