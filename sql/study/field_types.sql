-- The metadata fields of some corpora. A field is a number if each of its values is written as one.
--
-- Grain:  one row per field, in the order of the input
-- Params: corpus_ids
with entries as (
    select
        generate_subscripts(json_keys(metadata), 1) as place,
        unnest(map_entries(from_json(metadata, '"MAP(VARCHAR, VARCHAR)"')), recursive := true)
    from stored_documents
    where list_contains({{ bind("corpus_ids") }}, corpus_id)
)

select
    key,
    case
        when bool_and(regexp_full_match(nullif(value, ''), '-?(0|[1-9][0-9]{0,17})')) then 'bigint'
        when bool_and(regexp_full_match(nullif(value, ''), '-?(0|[1-9][0-9]{0,14})(\.[0-9]+)?')) then 'double'
        else 'varchar'
    end as type
from entries
group by key
order by min(place), key
