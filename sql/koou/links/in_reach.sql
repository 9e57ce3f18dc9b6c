-- Grain: one row per sampled or background use, and family that has an ending within the family's own reach
-- Takes: candidates, judged (those uses), families, grammar
{% from "macros/scopes.jinja" import gets_over, use_key %}
select distinct
    {{ use_key() }},
    part,
    family
from {{ candidates }}
inner join {{ judged }} using ({{ use_key() }})
inner join {{ families }} using (family)
where {{ gets_over("path", "reach", grammar.limits) }}
