-- n(w) for context, where a mention is one word.
--
-- Grain: one row per corpus, side and word
-- Takes: context_words
select
    corpus_id,
    unnest(['before', 'after']) as kind,
    word as item,
    count(*) as corpus_count
from {{ context_words }}
group by corpus_id, word
