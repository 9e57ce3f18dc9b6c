-- Gives each word type one id, in the order of first use, so that no id depends on where shards were cut.
-- A slot is a shard's own number for the word. Stored words come in as shard 0 and keep their ids.
--
-- Grain:  one row per word type
-- Params: files
with entries as (
    select
        entry,
        min(slot) as first_slot,
        list(slot) as slots
    from read_parquet({{ bind("files") }}, hive_partitioning = false)
    group by entry
)

select
    entry,
    slots,
    (row_number() over (order by first_slot))::integer as word_id
from entries
