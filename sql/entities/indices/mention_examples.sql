-- Mentions in their sentences: all of them, or those that have a clue.
--
-- Grain: one row per mention
-- Takes: spans, items (none when no clue is asked for), clue, kinds, classes, top (per class; 0 for all)
with shown as (
    select *
    from {{ spans }}
    where
        (len({{ classes }}) = 0 or list_has_any({{ classes }}, [class, 'ALL']))
    {% if items %}
        and mention_id in (select mention_id from {{ items }} where item = {{ clue }} and list_contains({{ kinds }}, kind))
    {% endif %}
    qualify {{ top }} = 0 or row_number() over (partition by corpus_id, class order by mention_id) <= {{ top }}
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
