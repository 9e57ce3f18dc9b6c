-- The triggers that the lexicon lists. A row with no lemma finds its trigger by any spelling.
--
-- Grain: one row per listed trigger
-- Takes: labels, lexicon
select
    labels.trigger as merged_trigger,
    lexicon.trigger as listed_as,
    lexicon.required,
    lexicon.calls
from {{ labels }} as labels
inner join {{ lexicon }} as lexicon
    on
        labels.lemma in (lexicon.lemma, lexicon.trigger)
        or (lexicon.lemma is null and list_contains(labels.spellings, lexicon.trigger))
qualify row_number() over (partition by labels.trigger order by lexicon.lemma nulls first, lexicon.trigger) = 1
