-- Documents are looked up by blocks of sentences, which is far quicker than a join on ranges or on the sentences.
--
-- Grain: one row per use, with its document
-- Takes: corpus_id, uses
{% set block = 64 %}
with blocks as (
    select
        document_id,
        first_sentence_id,
        first_sentence_id + sentences - 1 as last_sentence_id,
        unnest(range(first_sentence_id // {{ block }}, last_sentence_id // {{ block }} + 1)) as block
    from stored_documents
    where corpus_id = {{ corpus_id }}
)

select
    uses.*,
    document_id
from {{ uses }} as uses
left join blocks on sentence_id // {{ block }} = block and sentence_id between first_sentence_id and last_sentence_id
