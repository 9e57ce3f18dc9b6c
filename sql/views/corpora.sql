-- The corpora, with their sizes and dictionaries. `set variable corpus = 'name'` narrows every view to one.
with records as (
    {{ subquery("corpus/records") }}
)

select *
from records
where corpus = coalesce(getvariable('corpus'), corpus)
