-- One corpus's part of a stored table.
--
-- Takes: table, columns, corpus_id
select {{ columns | join(", ") }}
from {{ table }}
where corpus_id = {{ corpus_id }}
