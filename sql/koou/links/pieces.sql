-- The stretches of a scope in which endings stand. Few are distinct, so patterns are tried once on each.
-- A quotation inside the scope comes out as a piece too, which keeps its endings from being found.
--
-- Grain: one row per use and piece
-- Takes: scopes, piece_pattern
with found as (
    select
        trigger_id,
        place,
        regexp_extract_all(scope, {{ piece_pattern }}) as pieces
    from {{ scopes }}
),

numbered as (
    select
        trigger_id,
        place,
        unnest(pieces) as piece,
        generate_subscripts(pieces, 1) as piece_number
    from found
)

select *
from numbered
where not starts_with(piece, '(')
