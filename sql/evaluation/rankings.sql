-- Every ranking under comparison. A text that is split into words in several ways holds several ranks,
-- as in `query measures`, but is credited only at its first.
--
-- Grain:     one row per trigger, ranking and response; measure_id counts the rankings from 1
-- Reads:     cells; linked, for the profile
-- Structure: rankings (each a list of measures, or empty for the profile)
with ranks as (
    {% for measures in rankings %}
    {{ "union all" if not loop.first }}
    select
        {{ loop.index }} as measure_id,
        trigger_id,
        response,
        {% if measures %}
        rank
    from (
        {{ subquery("koou/ranking", by=measures) }}
    )
        {% else %}
        row_number() over (partition by trigger_id order by count(*) desc, response) as rank
    from linked
    group by trigger_id, response
        {% endif %}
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
