-- Takes: new_rows, corpus_id
select
    {{ corpus_id }} as corpus_id,
    *
from {{ new_rows }}
