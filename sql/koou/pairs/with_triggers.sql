-- Each sentence carries its triggers, so that any share of its windows can be counted without a join.
--
-- Grain: one row per sentence; triggers is NULL where it has none
-- Takes: sentences (sentence_id, word_ids), first_uses
with carried as (
    select
        sentence_id,
        list(struct_pack(trigger_id, trigger_end := last_position::usmallint)) as triggers
    from {{ first_uses }}
    group by sentence_id
)

select
    word_ids,
    triggers
from {{ sentences }}
left join carried using (sentence_id)
