-- The endings in each distinct piece. One inside a longer one is dropped if that is of its own family
-- (ない in なかった) or is a fixed expression (ない in かもしれない).
--
-- Grain: one row per piece and ending; first and last are places in the piece
-- Takes: pieces, forms, longest_form
with starts as (
    select
        piece,
        unnest(range(2, length(piece))) as first
    from (select distinct piece from {{ pieces }}) as distinct_pieces
),

stretches as (
    select
        *,
        unnest(range(first, least(length(piece), first + {{ longest_form }}))) as last
    from starts
),

-- A leading space makes `before` or `after` the symbols that the neighbour must not have.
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
        (before is null or contains(before, piece[first - 1]) <> starts_with(before, ' '))
        and (after is null or contains(after, piece[last + 1]) <> starts_with(after, ' '))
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
where family <> ''
