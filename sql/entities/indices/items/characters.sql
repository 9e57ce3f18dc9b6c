-- Grain: one row per mention and character in it, the nth of its word
-- Takes: mention_words
select
    corpus_id,
    sentence_id,
    mention_id,
    class,
    'character' as kind,
    unnest(string_split(word, '')) as item,
    position as place,
    unnest(range(length(word))) as nth
from {{ mention_words }}
