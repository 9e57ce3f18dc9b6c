-- The metadata fields of some corpora. A field is a number or a date if each of its values is written as one.
--
-- Grain: one row per field, in the order of the input
-- Takes: documents
{% from "macros/cells.jinja" import type_of %}
with entries as (
    select
        generate_subscripts(map_keys(field), 1) as place,
        unnest(map_entries(field), recursive := true)
    from {{ documents }}
),

distinct_entries as (
    select
        key,
        value,
        min(place) as place,
        count(*) as documents
    from entries
    group by key, value
)

select
    key,
    {{ type_of("value") }} as type,
    -- How many values it has, if there are several and they recur.
    if(count(nullif(value, '')) between 2 and sum(if(value <> '', documents, 0)) / 2, count(nullif(value, '')), 0) as divides
from distinct_entries
group by key
order by min(place), key
