-- FE, FW, FC and FCW: distinct over total, of a class's mentions, words, characters or context words.
--
-- Grain: one row per corpus and class that has any
-- Takes: terms, kind
select
    corpus_id,
    class,
    count(*) as distinct_items,
    sum(class_count)::bigint as total,
    distinct_items / total as variety
from {{ terms }}
where kind = {{ kind }}
group by corpus_id, class
