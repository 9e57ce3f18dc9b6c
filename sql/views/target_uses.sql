-- Takes: corpus_id
select
    *,
    {{ corpus_id }} as corpus_id
from uses(target, in_corpus := in_corpus)
