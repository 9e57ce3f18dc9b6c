-- Grain: one row per column of a sheet
-- Takes: sheet
{% from "macros/cells.jinja" import type_of %}
with entries as (
    select unnest(map_entries(cells), recursive := true)
    from {{ sheet }}
)

select
    key,
    {{ type_of("value") }} as type
from entries
group by key
