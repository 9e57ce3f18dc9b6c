-- The uses at the keys or, in a corpus that is not search hits, all. A stored macro serves both kinds.
--
-- Grain: one row per use
-- Takes: corpus_id, at_keys, found
from {{ at_keys }}
union all
from {{ found }}
where not (select (settings ->> 'hits')::boolean from stored_corpora where corpus_id = {{ corpus_id }})
