-- The classes from the hardest down, each with its reasons in words.
--
-- Grain: one row per corpus and class; ALL comes last
-- Takes: forecast, evidence, reasons, wording (key, and a phrase to format), separator
with worded as (
    select
        corpus_id,
        class,
        string_agg(
            format(phrase, value, coalesce(usual, 0), 100 * value, coalesce(100 * usual, 0), coalesce(rival, '')),
            {{ separator }} order by rank
        ) as reason
    from {{ reasons }}
    inner join {{ wording }} using (key)
    inner join {{ forecast }} using (corpus_id, class)
    group by corpus_id, class
)

select
    corpus,
    class,
    mentions,
    difficulty,
    coalesce(reason, '') as reason,
    inside,
    context,
    examples,
    probe_f1,
    cost
from {{ forecast }}
inner join {{ evidence }} using (corpus_id, class, mentions)
left join worded using (corpus_id, class)
order by corpus_id, class = 'ALL', round(difficulty, 12) desc, class
