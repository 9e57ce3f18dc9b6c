-- The strings of one corpus's mentions, to be sought in others or in itself.
--
-- Grain: one row per corpus to search, string and way of splitting it
-- Takes: phrases, source_id, corpus_ids
select distinct
    unnest({{ corpus_ids }}) as corpus_id,
    phrase,
    first_word,
    last_position - first_position + 1 as length
from {{ phrases }} as phrases
where phrases.corpus_id = {{ source_id }}
