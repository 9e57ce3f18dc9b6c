-- The names for which no use is known yet.
--
-- Takes: triggers, phrase_uses (NULL until they have been sought)
select trigger as name
from {{ triggers }}
{% if phrase_uses %}
anti join {{ phrase_uses }} using (trigger_id)
{% endif %}
where trigger_id < 0
order by place
