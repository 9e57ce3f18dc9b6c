-- The triggers that are spelled most like a name that the corpus lacks.
--
-- Takes: corpus_id, name
with spellings as (
    select
        uses,
        unnest(spellings) as spelling
    from stored_triggers
    where corpus_id = {{ corpus_id }}
)

select spelling
from spellings
group by spelling
-- The distance is in bytes, of which a kana has three.
order by
    damerau_levenshtein(spelling, {{ name }}) / greatest(strlen(spelling), strlen({{ name }})),
    max(uses) desc,
    spelling
limit 5
