-- Grain: one row per chosen match
-- Takes: lines, is_sorted, has_corpus_column
select
{% if has_corpus_column %}
    corpus,
{% endif %}
    document,
    metadata ->> 'title' as title,
    before,
    key as "match",  -- noqa: RF06
    after,
    sentence,
    sentence_number,
    sentence_id,
    first_position,
    last_position
from {{ lines }}
inner join stored_documents using (corpus_id, document_id)
inner join stored_corpora using (corpus_id)
order by {{ "key_1," if is_sorted }} corpus_id, sentence_id, first_position
