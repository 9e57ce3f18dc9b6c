-- Grain: one row per chosen use, in the corpus's order
-- Takes: lines, has_links, has_corpus_column
select
{% if has_corpus_column %}
    corpus,
{% endif %}
    document,
    metadata ->> 'title' as title,
    before,
    key as trigger,
    between_text as "between",  -- noqa: RF06
    response,
    after,
{% if has_links %}
    ending,
    family,
{% endif %}
    sentence,
    sentence_number,
    sentence_id,
    id
from {{ lines }} as lines
inner join stored_documents using (corpus_id, document_id)
inner join stored_corpora using (corpus_id)
order by place, lines.trigger, corpus_id, sentence_id, first_position
