-- The endings in each distinct piece. One inside a longer one is dropped if that is of its own family
-- (ない in なかった) or is a fixed expression (ない in かもしれない).
--
-- Grain: one row per piece and ending; first and last are places in the piece
-- Takes: pieces, forms, longest_form
with distinct_pieces as materialized (
    select
        piece,
        piece[2:-2] as words
    from {{ pieces }}
    group by piece
),

starts as (
    select
        words,
        unnest(range(1, length(words) + 1)) as start
    from (select distinct words from distinct_pieces) as distinct_words
),

stretches as (
    select
        *,
        unnest(range(start, least(length(words) + 1, start + {{ longest_form }}))) as stop
    from starts
),

in_words as materialized (
    from stretches
    inner join {{ forms }} on form = words[start:stop]
),

-- A leading space makes `before` or `after` the symbols that the neighbour must not have.
matches as materialized (
    select
        piece,
        family,
        start + 1 as first,
        stop + 1 as last,
        is_fixed
    from distinct_pieces
    inner join in_words using (words)
    where
        (before is null or contains(before, piece[start]) <> starts_with(before, ' '))
        and (after is null or contains(after, piece[stop + 2]) <> starts_with(after, ' '))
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
