-- The endings in each distinct piece. One inside a longer one is dropped if that is of its own family
-- (ない in なかった) or is a fixed expression (ない in かもしれない).
--
-- Grain: one row per piece and ending; first and last are offsets in the piece
-- Takes: pieces, forms, longest_form
with distinct_pieces as (
    select distinct piece
    from {{ pieces }}
),

starts as (
    select
        piece,
        unnest(range(1, length(piece) + 1)) as first
    from distinct_pieces
),

stretches as (
    select
        *,
        unnest(range(first, least(length(piece) + 1, first + {{ longest_form }}))) as last
    from starts
),

matches as materialized (
    select distinct
        piece,
        family,
        first,
        last,
        is_fixed
    from stretches
    inner join {{ forms }} on form = piece[first:last]
    where
        (before is null or (first > 1 and contains(before, piece[first - 1])))
        and (after is null or (last < length(piece) and contains(after, piece[last + 1])))
)

select distinct
    piece,
    family,
    first,
    last
from matches as this
anti join matches as longer
    on
        this.piece = longer.piece
        and this.first >= longer.first
        and this.last <= longer.last
        and this.last - this.first < longer.last - longer.first
        and (longer.is_fixed or this.family = longer.family)
