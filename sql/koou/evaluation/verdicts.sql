-- One answer from all who labelled a pair. Under the rule `majority` a tie is NULL, as if not judged.
--
-- Grain: one row per labelled pair
-- Takes: labels, verdict (majority, all or any)
with votes as (
    select
        trigger,
        response,
        count(*) filter (where is_correct) as ayes,
        count(*) filter (where not is_correct) as noes,
        min(place) as place
    from {{ labels }}
    group by all
)

select
    trigger,
    response,
    place,
    ayes > 0 and noes > 0 as is_disputed,
    case
        when {{ verdict }} = 'all' then noes = 0
        when {{ verdict }} = 'any' then ayes > 0
        when ayes <> noes then ayes > noes
    end as is_correct
from votes
