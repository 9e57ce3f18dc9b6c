-- Each trigger's best responses, with every measure.
--
-- Grain:  one row per trigger and response
-- Reads:  asked
-- Params: top (0 is all); structure: by, only_top, cells (a template)
{% from "macros/measures.jinja" import formulas %}
with cells as {{ "not materialized " if cells == "koou/stored_cells" }}(
    {{ subquery(cells) }}
),

ranking as (
    {{ subquery("koou/ranking") }}
)

select
    asked.trigger,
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
from ranking
inner join asked using (trigger_id)
where {{ bind("top") }} = 0 or ranking.rank <= {{ bind("top") }}
order by asked.place, ranking.rank
