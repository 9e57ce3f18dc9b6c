-- Each trigger's best responses, with every measure.
--
-- Grain: one row per trigger and response
-- Takes: ranking, triggers, top (0 is all)
{% from "macros/measures.jinja" import cells_and_measures %}
select
    triggers.trigger,
    ranking.rank,
    ranking.response,
    ranking.words,
    {{ cells_and_measures("ranking") }}
from {{ ranking }} as ranking
inner join {{ triggers }} as triggers using (trigger_id)
where {{ top }} = 0 or ranking.rank <= {{ top }}
order by triggers.place, ranking.rank
