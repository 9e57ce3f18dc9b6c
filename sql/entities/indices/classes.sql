-- How many mentions each class has, and how many different ones, with numbers as written (Table 3).
--
-- Grain: one row per corpus and class; ALL comes last
-- Takes: corpus_ids
{% from "macros/entities.jinja" import without_space %}
with with_all as (
    select
        corpus_id,
        unnest([class, 'ALL']) as class,
        {{ without_space("text") }} as phrase
    from stored_mentions
    where list_contains({{ corpus_ids }}, corpus_id) and stored_mentions.class <> 'OPTIONAL'
)

select
    corpus,
    class,
    count(*) as mentions,
    count(distinct phrase) as distinct_mentions
from with_all
inner join stored_corpora using (corpus_id)
group by corpus_id, corpus, class
order by corpus_id, class = 'ALL', class
