-- What the lexicon says that each trigger calls for. An ending of `family` is counted as `counted_as`.
--
-- Grain: one row per listed trigger and family
-- Takes: listed
with calls as (
    select
        merged_trigger,
        string_split(unnest(calls), ' ') as call,
        generate_subscripts(calls, 1) as precedence
    from {{ listed }}
)

select
    merged_trigger,
    call[1] as family,
    call[2] as counted_as,
    call[3]::integer as reach,
    precedence,
    nullif(call[4], '') as marker
from calls
