-- Words as context, where a mention is one word. Mentions that overlap are one word together.
--
-- Grain: one row per such word; `place` counts them in the sentence
-- Takes: words, mention_words
with extents as (
    select
        corpus_id,
        sentence_id,
        min(position) as first_position,
        max(position) as last_position
    from {{ mention_words }}
    group by corpus_id, sentence_id, mention_id
),

-- The words of a mention but its first.
continuations as (
    select distinct
        corpus_id,
        sentence_id,
        unnest(range(first_position + 1, last_position + 1))::integer as position,
        true as continues
    from extents
),

placed as materialized (
    select
        corpus_id,
        sentence_id,
        position,
        word,
        continues,
        (count(*) filter (where continues is null) over (
            partition by corpus_id, sentence_id order by position rows unbounded preceding
        ))::integer as place
    from {{ words }}
    left join continuations using (corpus_id, sentence_id, position)
),

tails as (
    select
        corpus_id,
        sentence_id,
        place,
        string_agg(word, '' order by position) as tail,
        max(position) as last_position
    from placed
    where continues
    group by corpus_id, sentence_id, place
)

select
    corpus_id,
    sentence_id,
    place,
    position as first_position,
    coalesce(last_position, position) as last_position,
    concat(word, tail) as word
from placed
left join tails using (corpus_id, sentence_id, place)
where continues is null
