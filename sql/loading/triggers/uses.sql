-- Grain: one row per use
-- Takes: found_uses, spellings
select
    trigger_id,
    sentence_id,
    first_position,
    last_position,
    spelling_rank as spelling
from {{ found_uses }}
inner join {{ spellings }} using (lemma, spelling)
