-- Grain: one row per spelling of a phrase
-- Takes: phrases (the rows of phrases.csv)
select
    trigger as lemma,
    unless_after,
    unless_before,
    unnest(string_split(spellings, ' ')) as spelling
from {{ phrases }}
