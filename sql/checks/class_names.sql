-- Grain: one row per corpus that has mentions
select
    corpus,
    list_sort(list(distinct class)) as classes
from stored_mentions
inner join stored_corpora using (corpus_id)
where class <> 'OPTIONAL'
group by corpus
