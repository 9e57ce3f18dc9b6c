-- Grain: one row per use of a trigger
-- Takes: corpus_id, triggers, phrase_uses (NULL if all are stored triggers)
select
    trigger_id,
    sentence_id,
    first_position,
    last_position,
    spelling
from stored_uses
semi join {{ triggers }} using (trigger_id)
where corpus_id = {{ corpus_id }}
{% if phrase_uses %}
union all by name
from {{ phrase_uses }}
{% endif %}
