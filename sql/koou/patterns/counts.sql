-- The matches counted by their words, with the rate in each group.
--
-- Grain: one row per group and value of the keys; ties rank by code point. With no keys, a group with words but no
--        match has a row too.
-- Takes: selected, keys, sizes, groups, top (0 is all)
{% from "macros/groups.jinja" import group_columns %}
{% set numbers = range(1, keys | length + 1) %}
with counts as (
    select
        grouped,
{% for number in numbers %}
        key_{{ number }},
{% endfor %}
        count(*) as uses,
        count(distinct row(corpus_id, document_id)) as documents
    from {{ selected }}
    group by all
),

ranked as (
    select
        *,
        row_number() over (partition by grouped order by uses desc{% for number in numbers %}, key_{{ number }}{% endfor %}) as rank
    from {{ sizes }}
    {{ "inner" if keys else "left" }} join counts using (grouped)
)

select
    {{ group_columns(groups) }}
{% for key in keys %}
    {{ "rank," if loop.first }}
    key_{{ loop.index }} as {{ identifier(key.name) }},
{% endfor %}
    coalesce(uses, 0) as uses,
    coalesce(documents, 0) as documents,
    words,
    1e6 * coalesce(uses, 0) / words as per_million
from ranked
where {{ top }} = 0 or rank <= {{ top }}
order by grouped, rank
