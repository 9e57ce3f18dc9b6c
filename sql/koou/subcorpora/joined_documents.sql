-- Grain: one row per document, with what a metadata table adds to its fields
-- Takes: keyed, additions (key, added)
select keyed.* exclude (source, key_document, key_fields, key) replace (coalesce(map_concat(field, added), field) as field)
from {{ keyed }} as keyed
left join {{ additions }} using (key)
