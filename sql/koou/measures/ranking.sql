-- Ranks each trigger's responses. Ties go to the higher a, then by code point; NULL ranks last.
-- Several measures rank by the best of their ranks, then by the sum.
--
-- Grain: one row per trigger and response; the cells are DOUBLE
-- Takes: cells, by (measures), shortlist (with one measure, rows far below this rank may be left out; 0 keeps all)
{% from "macros/measures.jinja" import formulas %}
with real_cells as not materialized (
    select
        trigger_id,
        replace(words, ' ', '') as response,
        words,
        a::double as a,
        b::double as b,
        c::double as c,
        d::double as d
    from {{ cells }}
),

{% if shortlist %}
-- Finding each trigger's cut-off is several times quicker than sorting its pairs.
cut_offs as (
    select
        trigger_id,
        max({{ formulas[by[0]]() }}, {{ shortlist }})[{{ shortlist }}] as cut_off
    from real_cells
    group by trigger_id
),

contenders as (
    select real_cells.*
    from real_cells
    inner join cut_offs using (trigger_id)
    where coalesce({{ formulas[by[0]]() }} >= cut_off, cut_off is null)
),
{% else %}
contenders as (
    from real_cells
),
{% endif %}

ranked as (
    select
        *,
    {% for measure in by %}
        row_number() over (
            partition by trigger_id
            order by {{ formulas[measure]() }} desc nulls last, a desc, response, words
        ) as rank_{{ loop.index }}{{ "," if not loop.last }}
    {% endfor %}
    from contenders
)

select
    trigger_id,
    response,
    words,
    a,
    b,
    c,
    d,
{% if by | length == 1 %}
    rank_1 as rank
{% else %}
    row_number() over (
        partition by trigger_id
        order by least(*columns('^rank_')), list_sum(list_value(*columns('^rank_'))), a desc, response, words
    ) as rank
{% endif %}
from ranked
