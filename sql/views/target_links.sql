select
    *,
    1 as corpus_id,
    1 as place,
    0 as grouped
from links(target, in_corpus := in_corpus)
