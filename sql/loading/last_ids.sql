-- Where an append goes on counting.
--
-- Takes: corpus_id
select
    (select max(sentence_id) from stored_sentences where corpus_id = {{ corpus_id }}) as sentence_id,
    (select max(document_id) from stored_documents where corpus_id = {{ corpus_id }}) as document_id
