-- Grain: one row per lemma and part of speech that is commoner in the windows than outside; ties rank by code point
-- Takes: collocates, by, pos (NULL for any), min_count, top (0 is all)
select
    row_number() over (order by {{ by }} desc, lemma, pos1) as rank,
    *
from {{ collocates }}
where pmi > 0 and a >= {{ min_count }} and lemma <> '' and coalesce(pos1 = {{ pos }}::varchar, true)
qualify {{ top }} = 0 or rank <= {{ top }}
order by rank
