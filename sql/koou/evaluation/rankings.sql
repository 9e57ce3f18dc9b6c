-- Every ranking under comparison. A text that is split into words in several ways holds several ranks,
-- as in `query measures`, but is credited only at its first.
--
-- Grain: one row per trigger, ranking and response; measure_id counts the rankings from 1
-- Takes: rankings (a relation each)
with ranks as (
    {% for ranking in rankings %}
    {{ "union all" if not loop.first }}
    select
        {{ loop.index }} as measure_id,
        trigger_id,
        response,
        rank
    from {{ ranking }}
    {% endfor %}
)

select
    trigger_id,
    measure_id,
    response,
    min(rank) as rank,
    max(rank) as last_rank
from ranks
group by all
