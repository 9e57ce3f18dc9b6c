-- The asked names for which no use is known yet.
--
-- Reads: asked; phrase_uses, if there are phrases
select trigger as name
from asked
{% if has_phrases %}
anti join phrase_uses using (trigger_id)
{% endif %}
where trigger_id < 0
order by place
