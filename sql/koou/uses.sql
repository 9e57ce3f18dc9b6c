-- Grain:  one row per use of an asked trigger
-- Reads:  asked; phrase_uses, if there are phrases
-- Params: corpus_id; structure: has_phrases
select
    trigger_id,
    sentence_id,
    first_position,
    last_position,
    spelling
from stored_uses
semi join {{ asked | default("asked") }} using (trigger_id)
where corpus_id = {{ bind("corpus_id") }}
{% if has_phrases %}
union all by name
from phrase_uses
{% endif %}
