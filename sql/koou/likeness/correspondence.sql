-- The points of a correspondence analysis: the table's rows, and then its families.
--
-- Grain: one row per point
-- Takes: cells, points (item or family, and the figures), groups, is_pooled
{% from "macros/groups.jinja" import group_columns %}
with items as (
    select distinct
        item,
        trigger,
        grouped
    from {{ cells }}
)

select
    {{ "trigger," if not is_pooled }}
    {{ group_columns(groups) }}
    points.* exclude (item)
from {{ points }} as points
left join items using (item)
order by item, uses desc, family
