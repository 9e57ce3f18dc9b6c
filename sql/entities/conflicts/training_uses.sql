-- Grain: one row per mention of the training set whose string is a mention of the corpus too
-- Takes: string_uses, train_id (or NULL)
{% from "macros/entities.jinja" import without_space %}
select
    {{ without_space("text") }} as phrase,
    class
from stored_mentions
where corpus_id = {{ train_id }} and class <> 'OPTIONAL' and phrase in (select own.phrase from {{ string_uses }} as own)
