-- The uses that the profile gives an ending, each in its own spelling, as a gold table has it.
--
-- Grain: one row per use
-- Takes: selected, evaluated
select
    evaluated.trigger_id,
    selected.spelled as response,
    selected.sentence_id,
    selected.first_position,
    selected.last_position,
    selected.ending_first,
    selected.ending_last
from {{ selected }} as selected
inner join {{ evaluated }} as evaluated using (trigger)
where selected.spelled is not null
