-- Each trigger's best responses, with every measure.
--
-- Grain: one row per trigger and response
-- Takes: ranking, triggers, top (0 is all)
{% from "macros/measures.jinja" import formulas %}
select
    triggers.trigger,
    ranking.rank,
    ranking.response,
    ranking.words,
    ranking.a::bigint as a,
    ranking.b::bigint as b,
    ranking.c::bigint as c,
    ranking.d::bigint as d,
{% for name, formula in formulas.items() %}
    {{ formula() }}{{ "::bigint" if name == "co" }} as {{ name }}{{ "," if not loop.last }}
{% endfor %}
from {{ ranking }} as ranking
inner join {{ triggers }} as triggers using (trigger_id)
where {{ top }} = 0 or ranking.rank <= {{ top }}
order by triggers.place, ranking.rank
