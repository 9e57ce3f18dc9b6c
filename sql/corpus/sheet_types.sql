-- Grain:     one row per column of a sheet
-- Structure: table
{% from "macros/rows.jinja" import type_of %}
with entries as (
    select unnest(map_entries(cells), recursive := true)
    from {{ table }}
)

select
    key,
    {{ type_of("value") }} as type
from entries
group by key
