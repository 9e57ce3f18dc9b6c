-- The vocabulary, without what only the load needs.
--
-- Takes: vocabulary
select * exclude (trigger_kind, quotes_opened)
from {{ vocabulary }}
