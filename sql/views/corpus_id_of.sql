-- The id of the named corpus, or of the only one. The table macros use it.
--
-- Takes: name
select (
    select if(count(*) = 1, min(corpus_id), error('Name one corpus that `corpora` lists: in_corpus := ''name'''))
    from stored_corpora
    where corpus = coalesce({{ name }}, getvariable('corpus'), corpus)
)
