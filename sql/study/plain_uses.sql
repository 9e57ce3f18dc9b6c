-- The asked triggers' uses, with their documents but no endings.
--
-- Params: corpus_id
with uses as (
    {{ subquery("koou/uses") }}
)

select
    uses.*,
    document_id
from stored_sentences
inner join uses using (sentence_id)
where corpus_id = {{ bind("corpus_id") }}
