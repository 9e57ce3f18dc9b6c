-- Grain: one row per mention, with its words joined
-- Takes: mention_words
select
    corpus_id,
    sentence_id,
    mention_id,
    class,
    min(position) as first_position,
    max(position) as last_position,
    arg_min(word, position) as first_word,
    string_agg(word, '' order by position) as phrase
from {{ mention_words }}
group by corpus_id, sentence_id, mention_id, class
