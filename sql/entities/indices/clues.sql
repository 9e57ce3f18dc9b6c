-- The largest terms of CI and CWI (Tables 9 to 11 and 15 to 17). Ties go to the higher count, then by code point.
--
-- Grain: one row per corpus, class, kind and clue
-- Takes: terms, classes (empty for all but ALL), top (0 for all)
with ranked as (
    select
        *,
        row_number() over (partition by corpus_id, class, kind order by score desc, class_count desc, item) as rank
    from {{ terms }}
    where if(len({{ classes }}) = 0, class <> 'ALL', list_contains({{ classes }}, class))
)

select
    corpus,
    class,
    kind,
    rank,
    item as clue,
    class_count as count,
    corpus_count,
    score
from ranked
inner join stored_corpora using (corpus_id)
where {{ top }} = 0 or rank <= {{ top }}
order by corpus_id, class = 'ALL', class, list_position(['character', 'bigram', 'word', 'before', 'after'], kind), rank
