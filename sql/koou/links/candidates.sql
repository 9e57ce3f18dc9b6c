-- Every ending in a use's scope.
--
-- Grain: one row per use, ending and family
-- Takes: pieces, piece_endings
select
    pieces.* exclude (piece, lead),
    family,
    last_position + lead + first - 1 as ending_first,
    last_position + lead + last - 1 as ending_last
from {{ pieces }} as pieces
inner join {{ piece_endings }} using (piece)
