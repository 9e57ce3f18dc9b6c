-- The endings that each use could be linked to, with the number of pauses on the way there.
--
-- Grain: one row per use, ending and family; first and last are offsets in the scope
-- Takes: scopes, pieces, piece_endings, wanted (trigger_id, family), piece_pattern, pause_pattern
with found as (
    select
        trigger_id,
        place,
        piece,
        piece_number,
        family,
        first,
        last
    from {{ pieces }}
    inner join {{ piece_endings }} using (piece)
    semi join {{ wanted }} using (trigger_id, family)
),

located as (
    select
        found.*,
        scope,
        case
            -- A piece's text is nearly always unique in its scope, and then it is quick to find.
            when not contains(scope[instr(scope, piece) + 1:], piece) then instr(scope, piece) - 1
            else
                length(array_to_string(regexp_split_to_array(scope, {{ piece_pattern }})[:piece_number], ''))
                + length(array_to_string(regexp_extract_all(scope, {{ piece_pattern }})[:piece_number - 1], ''))
        end as piece_offset
    from {{ scopes }}
    inner join found using (trigger_id, place)
)

select
    trigger_id,
    place,
    family,
    piece_offset + first as first,
    piece_offset + last as last,
    len(regexp_extract_all(scope[:piece_offset + located.first - 1], {{ pause_pattern }})) as pauses
from located
