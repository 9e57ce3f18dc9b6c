-- One corpus's part of a stored table.
--
-- Params: corpus_id; structure: table, columns
select {{ columns | join(", ") }}
from {{ table }}
where corpus_id = {{ bind("corpus_id") }}
