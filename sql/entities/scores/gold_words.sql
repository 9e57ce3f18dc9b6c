-- The words of the sentences that a system spelt otherwise.
--
-- Grain: one row per sentence
-- Takes: tokens, sentence_ids
select
    sentence_id,
    list(surface order by position) as surfaces,
    list(gap order by position) as gaps
from {{ tokens }}
where sentence_id in (select unnest({{ sentence_ids }}))
group by sentence_id
