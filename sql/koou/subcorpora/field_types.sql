-- The metadata fields of some corpora. A field is a number if each of its values is written as one.
--
-- Grain: one row per field, in the order of the input
-- Takes: corpus_ids
{% from "macros/cells.jinja" import type_of %}
with entries as (
    select
        generate_subscripts(json_keys(metadata), 1) as place,
        unnest(map_entries(from_json(metadata, '"MAP(VARCHAR, VARCHAR)"')), recursive := true)
    from stored_documents
    where list_contains({{ corpus_ids }}, corpus_id)
)

select
    key,
    {{ type_of("value") }} as type,
    -- How many values it has, if there are several and they recur.
    if(count(distinct nullif(value, '')) between 2 and count(nullif(value, '')) / 2, count(distinct nullif(value, '')), 0) as divides
from entries
group by key
order by min(place), key
