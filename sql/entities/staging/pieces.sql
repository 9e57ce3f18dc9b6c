-- Words split at each mention's edge, without white space.
--
-- Grain: one row per piece
-- Takes: tokens, spans
{% from "macros/entities.jinja" import without_space %}
with mention_edges as (
    select
        corpus_id,
        sentence_id,
        list_sort(list_distinct(flatten(list([start_offset, stop_offset])))) as edges
    from {{ spans }}
    group by corpus_id, sentence_id
),

with_cuts as (
    select
        corpus_id,
        sentence_id,
        surface,
        start_offset as word_start,
        stop_offset as word_stop,
        list_filter(coalesce(edges, []), lambda edge: edge > start_offset and edge < stop_offset) as cuts,
        coalesce(list_contains(edges, start_offset), false) as starts_at_edge,
        coalesce(list_contains(edges, stop_offset), false) as stops_at_edge
    from {{ tokens }}
    left join mention_edges using (corpus_id, sentence_id)
),

cut as (
    select
        * exclude (cuts),
        unnest(list_prepend(word_start, cuts)) as start_offset,
        unnest(list_append(cuts, word_stop)) as stop_offset
    from with_cuts
),

pieces as (
    select
        corpus_id,
        sentence_id,
        start_offset,
        stop_offset,
        starts_at_edge or start_offset > word_start as starts_at_edge,
        stops_at_edge or stop_offset < word_stop as stops_at_edge,
        {{ without_space("surface[start_offset - word_start + 1:stop_offset - word_start]") }} as piece
    from cut
)

select *
from pieces
where piece <> ''
