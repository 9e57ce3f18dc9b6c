-- What each corpus holds and how it was made.
--
-- Grain: one row per corpus
-- Takes: records, entity_classes, corpus_ids
{% from "macros/entities.jinja" import without_space with context %}
with -- Counting characters reads all the text, so it is done only where there are entities (Table 1).
labelled_sizes as (
    select
        corpus_id,
        sum(length({{ without_space("text") }}))::bigint as characters
    from stored_sentences
    where corpus_id in (select corpus_id from stored_mentions)
    group by corpus_id
)

select
    records.corpus,
    (select count(*) from stored_sources as s where s.corpus_id = records.corpus_id) as files,
    records.documents,
    records.sentences,
    records.words,
    (select count(*) from stored_triggers as t where t.corpus_id = records.corpus_id) as triggers,
    (select count(*) from stored_pairs as p where p.corpus_id = records.corpus_id) as pairs,
    labelled_sizes.characters,
    (select nullif(count(*), 0) - 1 from {{ entity_classes }} as e where e.corpus = records.corpus) as classes,
    totals.mentions,
    totals.distinct_mentions,
    trim(records.dictionary || ' ' || records.dictionary_version) as dictionary,
    (records.settings ->> 'dedupe')::boolean as dedupe,
    koousql_format.format_version
from {{ records }} as records
left join labelled_sizes on records.corpus_id = labelled_sizes.corpus_id
left join {{ entity_classes }} as totals on records.corpus = totals.corpus and totals.class = 'ALL'
cross join koousql_format
where list_contains({{ corpus_ids }}, records.corpus_id)
order by records.corpus_id
