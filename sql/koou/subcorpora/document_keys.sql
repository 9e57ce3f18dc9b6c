-- Grain: one row per key
-- Takes: keyed
select
    key,
    source,
    key_document as document,
    coalesce(key_fields, '{}') as fields,
    count(*) as documents
from {{ keyed }}
group by all
order by key
