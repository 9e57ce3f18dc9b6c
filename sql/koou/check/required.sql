-- The triggers whose ending the lexicon requires, under the lexicon's names and with the first family that they call for.
--
-- Grain: one row per trigger
-- Takes: listed, names (or NULL for all)
select
    merged_trigger,
    listed_as,
    split_part(calls[1], ' ', 2) as called_for
from {{ listed }}
where required and len(calls) > 0 and coalesce(list_contains({{ names }}::varchar[], listed_as), true)
