-- Grain: one row per use and family in its reach
-- Takes: pieces, piece_endings
select distinct
    trigger_id,
    place,
    family
from {{ pieces }}
inner join {{ piece_endings }} using (piece)
