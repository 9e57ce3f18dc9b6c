-- The files, appended or stored, much of whose text is also on the other side of an append.
-- A file that has grown, been corrected or been joined to others is found so; a stock phrase is not enough.
-- Stock phrases are scattered, so a smaller overlap shows as a passage: repeated sentences with none between.
--
-- Takes: corpus_id, first_new (the first appended file's source_id)
-- Grain: one row per such file, the appended ones first
with files as (
    select
        source_id,
        source,
        parse_filename(source) as file_name,
        source_id >= {{ first_new }} as is_new
    from stored_sources
    where corpus_id = {{ corpus_id }}
),

sentences as materialized (
    select
        source_id,
        sentence_id,
        is_new,
        hash(file_name) as name_key,
        hash(text) as text_key,
        length(text) as characters
    from stored_sentences
    inner join stored_documents using (corpus_id, document_id)
    inner join files using (source_id)
    where corpus_id = {{ corpus_id }}
),

texts as materialized (
    select distinct * exclude (sentence_id) from sentences
),

on_both_sides as (
    select text_key from texts
    group by text_key
    having bool_or(is_new) and bool_or(not is_new)
),

shared as (
    select
        source_id,
        characters,
        count(distinct is_new) over (partition by text_key, name_key) = 2 as is_in_namesake
    from texts
    semi join on_both_sides using (text_key)
),

in_passages as (
    select distinct
        source_id,
        text_key,
        characters,
        sentence_id - row_number() over (order by sentence_id) as passage
    from sentences
    semi join on_both_sides using (text_key)
    where is_new
),

passages as (
    select
        source_id,
        sum(characters) as passage_characters
    from in_passages
    group by source_id, passage
    having count(*) >= 10 or passage_characters >= 2000
),

totals as (
    select
        source_id,
        sum(characters) as total
    from texts
    group by source_id
),

overlap as (
    select
        source_id,
        sum(characters) as repeated,
        sum(characters) filter (where is_in_namesake) as in_namesake
    from shared
    group by source_id
)

select
    source,
    is_new,
    repeated::bigint as repeated,
    repeated / total as share
from overlap
inner join totals using (source_id)
inner join files using (source_id)
where
    in_namesake >= 0.5 * total
    or (share >= 0.5 and repeated >= 2000)
    or (share >= 0.9 and repeated >= 100)
    or exists (
        select 1 from passages
        where passages.source_id = files.source_id and passage_characters >= least(2000, greatest(100, 0.1 * total))
    )
order by is_new desc, source_id asc
