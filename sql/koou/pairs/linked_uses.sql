-- Grain: one row per use that is among the links
-- Takes: uses, triggers, links
select uses.*
from {{ uses }} as uses
inner join {{ triggers }} as triggers using (trigger_id)
semi join {{ links }} as links
    on
        uses.sentence_id = links.sentence_id
        and uses.first_position = links.first_position
        and triggers.trigger = links.trigger
