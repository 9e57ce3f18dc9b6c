-- A stand-in for a use in each document, on which to try an expression.
--
-- Takes: fields, no_uses (no rows, and a use's columns)
select
    fields.corpus_id,
    fields.document_id,
    no_uses.* exclude (corpus_id, document_id)
from {{ fields }} as fields
left join {{ no_uses }} as no_uses on false
