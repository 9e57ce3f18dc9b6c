-- What each corpus holds and how it was made.
--
-- Grain:  one row per corpus
-- Params: corpus_ids
with records as (
    {{ subquery("corpus/records") }}
)

select
    records.corpus,
    (select count(*) from stored_sources as s where s.corpus_id = records.corpus_id) as files,
    records.documents,
    records.sentences,
    records.words,
    (select count(*) from stored_triggers as t where t.corpus_id = records.corpus_id) as triggers,
    (select count(*) from stored_pairs as p where p.corpus_id = records.corpus_id) as pairs,
    trim(records.dictionary || ' ' || records.dictionary_version) as dictionary,
    (records.settings ->> 'dedupe')::boolean as dedupe,
    koousql_format.format_version
from records
cross join koousql_format
where list_contains({{ bind("corpus_ids") }}, records.corpus_id)
order by records.corpus_id
