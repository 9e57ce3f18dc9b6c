-- Grain: one row per mention
-- Takes: sentences
with spans as (
    select
        sentence_id,
        text,
        unnest(mentions) as mention
    from {{ sentences }}
    where not is_repeat
)

select
    sentence_id,
    mention.start as start_offset,
    mention.stop as stop_offset,
    mention.label as class,
    text[mention.start + 1:mention.stop] as text
from spans
order by sentence_id, start_offset, stop_offset, class
