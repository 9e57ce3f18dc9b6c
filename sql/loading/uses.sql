-- Grain: one row per use
-- Reads: found_uses, trigger_spellings
select
    trigger_id,
    sentence_id,
    first_position,
    last_position,
    spelling_rank as spelling
from found_uses
inner join trigger_spellings using (lemma, spelling)
