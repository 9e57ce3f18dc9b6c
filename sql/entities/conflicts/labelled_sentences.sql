-- Sentences without their white space, each with its labels in a form that can be compared.
--
-- Grain: one row per sentence
-- Takes: corpus_id, train_id (or NULL)
{% from "macros/entities.jinja" import without_space %}
with labels as (
    select
        corpus_id,
        sentence_id,
        list(class) filter (where class <> 'OPTIONAL') as classes,
        string_agg({{ without_space("text") }} || ' ' || class, ', ' order by start_offset, stop_offset, class) as labels
    from stored_mentions
    where corpus_id in ({{ corpus_id }}, {{ train_id }})
    group by corpus_id, sentence_id
)

select
    corpus_id = {{ corpus_id }} as is_own,
    sentence_id,
    text,
    {{ without_space("text") }} as characters,
    coalesce(classes, []) as classes,
    coalesce(labels, 'no mention') as labels
from stored_sentences
left join labels using (corpus_id, sentence_id)
where corpus_id in ({{ corpus_id }}, {{ train_id }})
