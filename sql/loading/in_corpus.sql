-- Another template's rows, or a table's, as rows of one corpus.
--
-- Params: corpus_id; structure: template or table
with new_rows as (
    {{ subquery(template) if template else "from " ~ table }}
)

select
    {{ bind("corpus_id") }} as corpus_id,
    *
from new_rows
