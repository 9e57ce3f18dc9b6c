-- The triggers that are spelled most like a name that the corpus lacks.
--
-- Params: corpus_id, name
with spellings as (
    select
        uses,
        unnest(spellings) as spelling
    from stored_triggers
    where corpus_id = {{ bind("corpus_id") }}
)

select spelling
from spellings
group by spelling
-- The distance is in bytes, of which a kana has three.
order by
    damerau_levenshtein(spelling, {{ bind("name") }}) / greatest(strlen(spelling), strlen({{ bind("name") }})),
    max(uses) desc,
    spelling
limit 5
