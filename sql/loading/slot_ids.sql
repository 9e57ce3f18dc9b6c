-- The word id of every slot of every new shard, end to end.
--
-- Reads: numbered_entries
with slots as (
    select
        word_id,
        unnest(slots) as slot
    from numbered_entries
)

select word_id
from slots
where slot >> 32 > 0
order by slot
