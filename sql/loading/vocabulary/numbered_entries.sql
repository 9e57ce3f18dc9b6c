-- Gives each word type one id, in the order of first use, so that no id depends on where shards were cut.
-- An entry_id is a shard's own number for the word. Stored words come in as shard 0 and keep their ids.
--
-- Grain: one row per word type
-- Takes: entries (entry, entry_id)
with merged as (
    select
        entry,
        min(entry_id) as first_entry_id,
        list(entry_id) as entry_ids
    from {{ entries }}
    group by entry
)

select
    entry,
    entry_ids,
    (row_number() over (order by first_entry_id))::integer as word_id
from merged
