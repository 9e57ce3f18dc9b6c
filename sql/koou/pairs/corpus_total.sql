-- a + b + c + d: the sentences of the subcorpus, or of the whole corpus.
--
-- Grain: one row
-- Takes: corpus_id, selected (NULL for the whole corpus)
{% if selected %}
select count(*) as sentences
from {{ selected }}
{% else %}
select sum(sentences)::bigint as sentences
from stored_documents
where corpus_id = {{ corpus_id }}
{% endif %}
