-- Takes: corpus_id
select sum(sentences)::bigint as sentences
from stored_documents
where corpus_id = {{ corpus_id }}
