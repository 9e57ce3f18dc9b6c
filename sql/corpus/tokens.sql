-- One row per word. Its characters are [start_offset, stop_offset) of the sentence's text.
-- Offsets come from lists, not from a window, so that rows stream and a LIMIT answers at once.
--
-- Takes: sentences (corpus_id, document_id, sentence_id, word_ids)
with lookup as (
    select
        list(gap + length(surface) order by corpus_id, word_id) as width_of,
        list(corpus_id order by corpus_id) filter (where word_id = 1) as corpus_ids,
        map_values(histogram(corpus_id)) as type_counts
    from stored_word_types
),

shifted as (
    select
        *,
        coalesce(list_sum(array_slice(type_counts, 1, list_position(corpus_ids, corpus_id) - 1)), 0)::bigint as types_before
    from {{ sentences }}
    cross join lookup
),

measured as (
    select
        corpus_id,
        document_id,
        sentence_id,
        word_ids,
        list_select(width_of, list_transform(word_ids, lambda id: id + types_before)) as widths
    from shifted
),

places as (
    select
        corpus_id,
        document_id,
        sentence_id,
        widths,
        unnest(word_ids) as word_id,
        generate_subscripts(word_ids, 1)::integer as position
    from measured
),

stops as (
    select
        * exclude (widths),
        list_sum(widths[:position])::integer as stop_offset
    from places
)

select
    *,
    (stop_offset - length(surface))::integer as start_offset
from stops
inner join stored_word_types using (corpus_id, word_id)
