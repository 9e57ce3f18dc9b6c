-- Grain: one row per mention and word in it
-- Takes: mention_words
select
    corpus_id,
    sentence_id,
    mention_id,
    class,
    'word' as kind,
    word as item,
    position as place,
    0 as nth
from {{ mention_words }}
