-- Grain: one row per sampled or background use, and family that has an ending within the family's own reach
-- Takes: candidates, judged (those uses), families, grammar
{% from "macros/scopes.jinja" import gets_over, path_to, use_key %}
with parts as (
    select
        {{ use_key() }},
        part
    from {{ judged }}
),

-- If any of a family's endings is in reach, the nearest is.
nearest as (
    select
        {{ use_key() }},
        part,
        family,
        {{ path_to("min(ending_first)") }} as path
    from {{ candidates }}
    inner join parts using ({{ use_key() }})
    group by {{ use_key() }}, part, family, scope, last_position
)

select
    {{ use_key() }},
    part,
    family
from nearest
inner join {{ families }} using (family)
where {{ gets_over("path", "reach", grammar.limits) }}
