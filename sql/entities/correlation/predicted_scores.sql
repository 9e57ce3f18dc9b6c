-- Grain: one row per system and class of the gold
-- Takes: scores, corpus
select
    {{ corpus }} as corpus,
    system,
    class,
    f1
from {{ scores }}
where class <> 'ALL' and gold > 0
