-- One row per use of a trigger, word or phrase, with the positions of its first and last word.
--
-- Takes: triggers, found
select
    triggers.trigger,
    triggers.spellings[found.spelling] as form,
    found.sentence_id,
    found.first_position,
    found.last_position
from {{ found }} as found
inner join {{ triggers }} as triggers using (trigger_id)
