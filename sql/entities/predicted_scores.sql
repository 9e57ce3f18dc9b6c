-- Grain:  one row per system and class of the gold
-- Reads:  gold_spans, judged
-- Params: corpus, systems
with scores as (
    {{ subquery("entities/scores") }}
)

select
    {{ bind("corpus") }} as corpus,
    system,
    class,
    f1
from scores
where system <> 'MEAN' and class <> 'ALL' and gold > 0
