-- Grain: one row per use, with its document
-- Takes: corpus_id, uses
select
    uses.*,
    document_id
from stored_sentences
inner join {{ uses }} as uses using (sentence_id)
where corpus_id = {{ corpus_id }}
