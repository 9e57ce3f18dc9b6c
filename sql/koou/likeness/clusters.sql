-- Rows in the dendrogram's order, each with its commonest family. `joins_at` is the height at which a row's branch
-- meets that of the row above.
--
-- Grain: one row per row of the table
-- Takes: cells, leaves (item, leaf, cluster, joins_at), groups, is_pooled
{% from "macros/groups.jinja" import group_columns %}
select
    cluster,
    {{ "trigger," if not is_pooled }}
    {{ group_columns(groups) }}
    total as uses,
    family,
    cells.uses / total as share,
    joins_at
from {{ leaves }}
inner join {{ cells }} as cells using (item)
qualify row_number() over (partition by item order by family = '∅', cells.uses desc, family) = 1
order by leaf
