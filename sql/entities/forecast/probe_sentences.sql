-- What the probe reads. Of mentions that overlap, it learns the first and longest.
--
-- Grain: one row per sentence, in order
-- Takes: pieces, spans, corpus_id
with words as (
    select
        sentence_id,
        list(piece order by start_offset) as words,
        list(start_offset order by start_offset) as starts,
        list(stop_offset order by start_offset) as stops
    from {{ pieces }}
    where corpus_id = {{ corpus_id }}
    group by sentence_id
),

mentions as (
    select
        sentence_id,
        list(row(start_offset, stop_offset, class) order by start_offset, stop_offset desc, class) as mentions
    from {{ spans }}
    where corpus_id = {{ corpus_id }}
    group by sentence_id
)

select
    words.*,
    coalesce(mentions.mentions, []) as mentions
from words
left join mentions using (sentence_id)
order by sentence_id
