-- n(c): how often each character occurs in its whole corpus.
--
-- Grain: one row per corpus and character
-- Takes: vocabulary
select
    corpus_id,
    'character' as kind,
    letter as item,
    sum(corpus_count)::bigint as corpus_count
from {{ vocabulary }}
cross join unnest(string_split(item, '')) as spelling (letter)
group by corpus_id, letter
