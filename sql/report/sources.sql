-- The files that corpora were loaded from, by name and without their paths.
--
-- Grain: one row per corpus, format and encoding
-- Takes: corpus_ids, named (how many files)
select
    corpus,
    format,
    encoding,
    count(*) as files,
    array_to_string(list(parse_filename(source) order by source_id)[:{{ named }}], ', ')
    || if(count(*) > {{ named }}, ', …', '') as file_names
from stored_sources
inner join stored_corpora using (corpus_id)
where list_contains({{ corpus_ids }}, corpus_id)
group by corpus_id, corpus, format, encoding
order by corpus_id, format, encoding
