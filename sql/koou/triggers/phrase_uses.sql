-- Grain: one row per use of a word or phrase that is no stored trigger
-- Takes: matches, phrases
select
    trigger_id,
    sentence_id,
    first_position,
    last_position,
    1::smallint as spelling
from {{ matches }}
inner join {{ phrases }} using (spelling)
