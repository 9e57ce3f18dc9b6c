-- A span is seen if its text, white space apart, is a mention of any class in the training set.
--
-- Grain: one row per span
-- Takes: compared_spans, corpus_id, train_id
{% from "macros/entities.jinja" import without_space %}
with known as (
    select {{ without_space("text") }} as phrase
    from stored_mentions
    where corpus_id = {{ train_id }} and class <> 'OPTIONAL'
)

select
    s.*,
    if({{ without_space("text[start_offset + 1:stop_offset]") }} in (select phrase from known), 'seen', 'unseen') as part
from {{ compared_spans }} as s
inner join stored_sentences using (sentence_id)
where corpus_id = {{ corpus_id }}
