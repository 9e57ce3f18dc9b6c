-- Mentions in their sentences: all of them, or those that have a clue.
--
-- Grain:     one row per mention
-- Params:    corpus_ids, train_id (NULL), mask_numbers, window, classes, clue, top (per class; 0 for all)
-- Structure: kinds (empty when no clue is asked for)
{% from "macros/entities.jinja" import up_to_terms with context %}
{% if kinds %}
with {{ up_to_terms(kinds) }},
{% else %}
with spans as (
    {{ subquery("entities/spans") }}
),
{% endif %}

shown as (
    select *
    from spans
    where
        (len({{ bind("classes") }}) = 0 or list_has_any({{ bind("classes") }}, [class, 'ALL']))
    {% if kinds %}
        and mention_id in (select mention_id from occurrences where item = {{ bind("clue") }})
    {% endif %}
    qualify {{ bind("top") }} = 0 or row_number() over (partition by corpus_id, class order by mention_id) <= {{ bind("top") }}
)

select
    corpus,
    class,
    left(stored_sentences.text, start_offset) as before,
    shown.text as mention,
    substring(stored_sentences.text, stop_offset + 1) as after,
    document,
    sentence_id,
    start_offset,
    stop_offset
from shown
inner join stored_sentences using (corpus_id, sentence_id)
inner join stored_documents using (corpus_id, document_id)
inner join stored_corpora using (corpus_id)
order by corpus_id, class, mention_id
