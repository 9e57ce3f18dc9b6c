-- In search hits, only the keys are uses: their contexts overlap, and repeat other hits.
--
-- Grain: one row per use that overlaps its sentence's key
-- Takes: uses, keys (sentence_id, start_offset, stop_offset), sentences (sentence_id, word_ids), vocabulary
with lookup as (
    select list(gap + length(surface) order by word_id) as width_of
    from {{ vocabulary }}
),

measured as (
    select
        sentence_id,
        list_select(width_of, word_ids) as widths
    from {{ sentences }}
    cross join lookup
)

select uses.*
from {{ uses }} as uses
inner join {{ keys }} using (sentence_id)
inner join measured using (sentence_id)
where
    coalesce(list_sum(widths[:first_position - 1]), 0) < stop_offset
    and list_sum(widths[:last_position]) > start_offset
