-- Nothing to select from, so that the user's expressions can be checked before any work is done.
select
    1 as corpus_id,
    1 as document_id,
    true as in_quote,
    []::varchar[] as added
where false
