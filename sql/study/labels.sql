-- One name for a trigger in every corpus of a query: its name in the first that has it.
--
-- Grain: one row per trigger
-- Reads: asked; labels as they stood, if an earlier corpus made them
{% if has_labels %}
from labels
union all by name
{% endif %}
select
    lemma,
    trigger,
    place
from asked
{% if has_phrases %}
where (trigger_id > 0 or trigger_id in (select trigger_id from phrase_uses))
{% else %}
where true
{% endif %}
{% if has_labels %}
    and lemma not in (select lemma from labels)
{% endif %}
