-- Grain: the rows that stand in one of the sentences
-- Takes: rows, sentences
select *
from {{ rows }}
semi join {{ sentences }} using (sentence_id)
