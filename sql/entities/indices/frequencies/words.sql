-- n(w): how often each word occurs in its whole corpus.
--
-- Grain: one row per corpus and word
-- Takes: words
select
    corpus_id,
    'word' as kind,
    word as item,
    count(*) as corpus_count
from {{ words }}
group by corpus_id, word
