-- Grain: one row per spelling of a phrase
-- Takes: phrases (the rows of phrases.csv)
select
    rule_id,
    unnest(string_split(spellings, ' ')) as spelling
from {{ phrases }}
where spellings <> ''
