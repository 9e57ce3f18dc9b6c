-- The words inside quotation marks, which may have opened sentences earlier. A mark with no partner in
-- its document is ignored: the depth counts only above the lowest level before it and after it.
--
-- Grain: one row per quoted run of words in a sentence
-- Takes: quote_marks, sentences
with levels as (
    select
        *,
        sum(quotes_opened) over in_order::integer as level,
        lead(sentence_id) over in_order as next_sentence_id,
        lead(position) over in_order as next_position
    from {{ quote_marks }}
    window in_order as (partition by document_id order by sentence_id, position rows unbounded preceding)
),

open_marks as (
    select *
    from levels
    qualify level > greatest(
        least(0, min(level) over (partition by document_id order by sentence_id, position rows unbounded preceding)),
        min(level) over (partition by document_id order by sentence_id desc, position desc rows unbounded preceding)
    )
),

runs as (
    select
        unnest(range(sentence_id, next_sentence_id + 1)) as run_sentence_id,
        *
    from open_marks
)

select
    sentences.sentence_id,
    if(sentences.sentence_id = runs.sentence_id, position + 1, 1) as first_position,
    if(sentences.sentence_id = next_sentence_id, next_position - 1, word_count) as last_position
from {{ sentences }} as sentences
inner join runs on sentences.sentence_id = runs.run_sentence_id
where not is_repeat and first_position <= last_position
order by sentences.sentence_id, first_position
