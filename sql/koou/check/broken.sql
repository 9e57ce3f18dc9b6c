-- The suspects that no row of check.csv excuses.
--
-- Grain: one row per use
-- Takes: suspects, candidates (the endings in their scopes), excuses (triggers, looks_at, pattern)
{% from "macros/scopes.jinja" import use_key %}
with families as (
    select
        {{ use_key() }},
        list(family) as families
    from {{ candidates }}
    semi join {{ suspects }} using ({{ use_key() }})
    group by all
),

excused as (
    select {{ use_key() }}
    from {{ suspects }}
    left join families using ({{ use_key() }})
    inner join {{ excuses }} as excuses on list_has_any(excuses.triggers, ['*', called_for, listed_as])
    where if(looks_at = 'family', list_has_any(families, string_split(pattern, ' ')), regexp_matches(texts[looks_at], pattern))
)

select *
from {{ suspects }}
anti join excused using ({{ use_key() }})
