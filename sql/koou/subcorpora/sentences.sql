-- A corpus's sentences, to select from. One is in a quotation if most of its words are.
--
-- Takes: corpus_id, has_quotations
with quoted as (
    select
        sentence_id,
        sum(last_position - first_position + 1) as words
    from stored_quotations
    where corpus_id = {{ corpus_id }}
    group by sentence_id
)

select
    corpus_id,
    document_id,
    sentence_id,
{% if has_quotations %}
    coalesce(2 * quoted.words > len(word_ids), false) as in_quote
from stored_sentences
left join quoted using (sentence_id)
{% else %}
    null::boolean as in_quote
from stored_sentences
{% endif %}
where corpus_id = {{ corpus_id }}
