-- Grain: one row per corpus and class
select distinct
    corpus_id,
    class
from stored_mentions
where class <> 'OPTIONAL'
order by corpus_id, class
