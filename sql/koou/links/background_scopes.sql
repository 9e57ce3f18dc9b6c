-- Grain: one row per distinct scope of a corpus's background
-- Takes: corpus_id, scopes
select
    {{ corpus_id }} as corpus_id,
    scope,
    count(*) as uses
from {{ scopes }}
where trigger_id = 0
group by scope
