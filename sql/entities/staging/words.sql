-- Words as the indices see them: split at each mention's edge, without white space, and with a
-- whole number as the one word #. A number never runs across an edge.
--
-- Grain: one row per word
-- Takes: tokens, spans, mask_numbers
{% from "macros/entities.jinja" import without_space %}
{% set numeral = "[\\p{Nd}〇一二三四五六七八九十百千万億兆]+" %}
{% set separator = "[,.，．・]" %}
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
        starts_at_edge or start_offset > word_start as starts_at_edge,
        stops_at_edge or stop_offset < word_stop as stops_at_edge,
        {{ without_space("surface[start_offset - word_start + 1:stop_offset - word_start]") }} as piece
    from cut
),

classified as (
    select
        *,
        {{ mask_numbers }} and regexp_full_match(piece, '{{ numeral }}({{ separator }}{{ numeral }})*') as is_numeral,
        regexp_full_match(piece, '{{ separator }}') as is_separator
    from pieces
    where piece <> ''
),

beside_numerals as (
    select
        *,
        not starts_at_edge and lag(is_numeral and not stops_at_edge, 1, false) over in_sentence as follows_numeral,
        not stops_at_edge and lead(is_numeral and not starts_at_edge, 1, false) over in_sentence as precedes_numeral,
        not starts_at_edge
        and lag(is_separator and not starts_at_edge and not stops_at_edge, 1, false) over in_sentence
        and lag(is_numeral and not stops_at_edge, 2, false) over in_sentence as follows_separated_numeral
    from classified
    window in_sentence as (partition by corpus_id, sentence_id order by start_offset)
)

select
    corpus_id,
    sentence_id,
    start_offset,
    (row_number() over (partition by corpus_id, sentence_id order by start_offset))::integer as position,
    case
        when is_numeral then '#'
        when {{ mask_numbers }} then regexp_replace(piece, '\p{Nd}+({{ separator }}\p{Nd}+)*', '#', 'g')
        else piece
    end as word
from beside_numerals
where
    not (is_numeral and (follows_numeral or follows_separated_numeral))
    and not (is_separator and follows_numeral and precedes_numeral)
