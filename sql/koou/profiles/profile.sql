-- Each trigger's endings, or families of endings, as shares of its uses.
--
-- Grain: one row per trigger, group and ending (or family); ties rank by code point
-- Takes: selected, groups, by_family, top (0 is all)
{% from "macros/groups.jinja" import group_columns %}
{% from "macros/statistics.jinja" import wilson %}
with in_documents as materialized (
    select
        trigger,
        grouped,
        family,
        ending,
        corpus_id::bigint * 4294967296 + document_id as document_key,
        min(place) as place,
        count(*) as uses
    from {{ selected }}
    group by all
),

endings as (
    select
        trigger,
        grouped,
        family,
        ending,
        min(place) as place,
        sum(uses)::bigint as uses,
        count(*) as documents
    from in_documents
    group by all
),

families as (
    select
        trigger,
        grouped,
        family,
        min(place) as place,
        sum(uses)::bigint as uses,
        count(distinct document_key) as documents
    from in_documents
    group by all
),

members as (
    select
        trigger,
        grouped,
        family,
        arg_min(ending, (-uses, ending)) as ending,
        array_to_string(list(ending || ' ' || uses order by uses desc, ending)[:4], ', ') as endings
    from endings
    group by all
),

ranked as (
    select
        *,
        sum(uses) over (partition by trigger, grouped)::double as total,
        row_number() over (partition by trigger, grouped order by uses desc, ending, family) as rank
    from {{ "families inner join members using (trigger, grouped, family)" if by_family else "endings" }}
)

select
    trigger,
    {{ group_columns(groups) }}
    rank,
    ending,
    family,
    uses,
    uses / total as share,
    {{ wilson("uses", "total", "-") }} as share_low,
    {{ wilson("uses", "total", "+") }} as share_high,
    documents{{ ", endings" if by_family }}
from ranked
where {{ top }} = 0 or rank <= {{ top }}
order by place, trigger, grouped, rank
