-- The asked names that are sought in the text. One that the load's own rules looked for is not: where it has no
-- stored use, its guards ruled every one out.
--
-- Grain: one row per such name
-- Takes: corpus_id, triggers
with rules as (
    select unnest(from_json(settings -> 'phrases', '[{"trigger": "text", "spellings": "text", "words": "text"}]')) as rule
    from stored_corpora
    where corpus_id = {{ corpus_id }}
),

looked_for as (
    select unnest(string_split(concat_ws(' ', rule.spellings, rule.words), ' ')) as spelling
    from rules
    where rule.trigger <> ''
)

select
    trigger_id,
    trigger as spelling
from {{ triggers }}
where trigger_id < 0 and trigger not in (from looked_for)
