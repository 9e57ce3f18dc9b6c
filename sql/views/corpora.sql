-- The corpora, with their sizes and dictionaries. `set variable corpus = 'name'` narrows every view to one.
--
-- Takes: records
select *
from {{ records }}
where corpus = coalesce(getvariable('corpus'), corpus)
