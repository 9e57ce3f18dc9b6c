-- Grain: one row per mention and context word, the nth before or after it
-- Takes: mention_words, context_words, window
with mentions_as_words as materialized (
    select c.*
    from {{ context_words }} as c
    semi join {{ mention_words }} as m on c.corpus_id = m.corpus_id and c.sentence_id = m.sentence_id and c.first_position = m.position
),

places as (
    select
        corpus_id,
        sentence_id,
        place,
        unnest(range(first_position, last_position + 1))::integer as position
    from mentions_as_words
),

steps as materialized (
    select distinct
        corpus_id,
        sentence_id,
        mention_id,
        class,
        place,
        step
    from {{ mention_words }}
    inner join places using (corpus_id, sentence_id, position)
    cross join unnest(range(-{{ window }}, {{ window }} + 1)) as distances (step)
    where step <> 0
)

select
    s.corpus_id,
    s.sentence_id,
    s.mention_id,
    s.class,
    if(s.step < 0, 'before', 'after') as kind,
    c.word as item,
    s.place,
    abs(s.step) as nth
from steps as s
inner join {{ context_words }} as c on s.corpus_id = c.corpus_id and s.sentence_id = c.sentence_id and s.place + s.step = c.place
