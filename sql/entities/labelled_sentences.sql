-- Sentences without their white space, each with its labels in a form that can be compared.
--
-- Grain:  one row per sentence
-- Params: corpus_id, shared_with (the training set, or NULL)
{% from "macros/entities.jinja" import without_space with context %}
with labels as (
    select
        corpus_id,
        sentence_id,
        list(class) filter (where class <> 'OPTIONAL') as classes,
        string_agg({{ without_space("text") }} || ' ' || class, ', ' order by start_offset, stop_offset, class) as labels
    from stored_mentions
    where corpus_id in ({{ bind("corpus_id") }}, {{ bind("shared_with") }})
    group by corpus_id, sentence_id
)

select
    corpus_id = {{ bind("corpus_id") }} as is_own,
    sentence_id,
    text,
    {{ without_space("text") }} as characters,
    coalesce(classes, []) as classes,
    coalesce(labels, 'no mention') as labels
from stored_sentences
left join labels using (corpus_id, sentence_id)
where corpus_id in ({{ bind("corpus_id") }}, {{ bind("shared_with") }})
