-- The trigger stands in 【】 and its predicate in 《》.
--
-- Grain: one row per broken use
-- Takes: broken, wordings (family, wording), examples (listed_as, example; or NULL)
with firsts as (
    select
        corpus_id,
        document_id,
        min(sentence_id) as first_id
    from stored_sentences
    semi join {{ broken }} using (corpus_id, document_id)
    group by all
)

select
    document,
    sentence_id - first_id + 1 as sentence_number,
    listed_as as trigger,
    concat(
        text[:key_start], '【', text[key_start + 1:key_stop], '】', text[key_stop + 1:predicate_start],
        '《', text[predicate_start + 1:predicate_stop], '》', text[predicate_stop + 1:]
    ) as sentence,
    coalesce(wording, called_for) as calls_for,
    text[predicate_start + 1:predicate_stop] as found{{ ", example" if examples }}
from {{ broken }} as broken
inner join stored_sentences using (corpus_id, document_id, sentence_id)
inner join stored_documents using (corpus_id, document_id)
inner join firsts using (corpus_id, document_id)
left join {{ wordings }} as wordings on broken.called_for = wordings.family
{% if examples %}
left join {{ examples }} using (listed_as)
{% endif %}
order by sentence_id, first_position
