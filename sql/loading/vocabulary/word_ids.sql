-- The word id of every entry of every new shard, end to end.
--
-- Takes: numbered_entries
with entry_ids as (
    select
        word_id,
        unnest(entry_ids) as entry_id
    from {{ numbered_entries }}
)

select word_id
from entry_ids
where entry_id >> 32 > 0
order by entry_id
