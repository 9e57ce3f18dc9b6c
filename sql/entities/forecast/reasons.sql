-- What sets each class apart: the two traits in which it lies furthest from the other classes' median, in units
-- of their spread. A hard class gets those that make it hard, and an easy one the opposite, if it has any.
--
-- Grain: one row per corpus, class and reason; `key` names its wording
-- Takes: traits, forecast, fewest (mentions, to judge a class by)
{% set least_spread = 0.05 %}
{% set least_distance = 0.3 %}
{% set least_rival_share = 0.15 %}
with judged as (
    select *
    from {{ traits }}
    where mentions >= {{ fewest }}
),

compared as (
    select
        *,
        median(value) over others as usual,
        (scaled - median(scaled) over others) / ({{ least_spread }} + stddev_pop(scaled) over (partition by corpus_id, trait)) as distance,
        difficulty > median(difficulty) over others as is_hard
    from judged
    window others as (partition by corpus_id, trait rows between unbounded preceding and unbounded following exclude current row)
),

telling as (
    select
        *,
        (direction * distance > 0) = is_hard as explains
    from compared
    where abs(distance) >= {{ least_distance }}
),

told as (
    select distinct
        corpus_id,
        class,
        true as has_trait
    from telling
)

select
    corpus_id,
    class,
    row_number() over (partition by corpus_id, class order by explains desc, round(abs(distance), 9) desc, trait) as rank,
    trait || if(distance > 0, '_high', '_low') as key,
    value,
    usual
from telling
qualify rank = 1 or (rank = 2 and explains and abs(distance) >= 2 * {{ least_distance }})
union all by name
select
    corpus_id,
    class,
    unnest([0, 0, 3, 4]) as rank,
    unnest([
        if(mentions < {{ fewest }}, 'too_few', null),
        if(mentions >= {{ fewest }} and has_trait is null, 'nothing', null),
        if(mentions >= {{ fewest }} and rival_share >= {{ least_rival_share }}, 'rival', null),
        if(examples = 0, 'no_example', null)
    ]) as key,
    unnest([mentions, 0, rival_share, 0]) as value
from {{ forecast }}
left join told using (corpus_id, class)
where class <> 'ALL'
