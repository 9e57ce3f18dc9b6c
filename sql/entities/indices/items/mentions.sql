-- Grain: one row per mention
-- Takes: phrases
select
    corpus_id,
    sentence_id,
    mention_id,
    class,
    'mention' as kind,
    phrase as item,
    mention_id as place,
    0 as nth
from {{ phrases }}
