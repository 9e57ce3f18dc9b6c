-- What is resampled: sentences, or where there are more than `most`, that many random lots of them.
-- Sums over random lots vary as sums over their sentences do, so the work does not grow with the corpus.
--
-- Grain: one row per sentence; `unit` counts from 1
-- Takes: sentences, most, seed
select
    sentence_id,
    1 + (row_number() over (order by hash(xor(hash({{ seed }}), sentence_id::ubigint)), sentence_id) - 1) % {{ most }} as unit
from {{ sentences }}
