-- The word types, with what the word rules make of each.
--
-- Grain: one row per word type
-- Takes: word_types, rules, matching_rules
with met as (
    select
        word_id,
        unnest(rule_ids) as rule_id
    from {{ matching_rules }}
),

roles as (
    select
        word_id,
        min(role) filter (where role <> 'response') as trigger_kind,
        bool_or(role = 'response') as in_response
    from met
    inner join {{ rules }} using (rule_id)
    group by word_id
),

surfaces as (
    select
        surface,
        min(word_id) as surface_id
    from {{ word_types }}
    group by surface
)

select
    word_types.*,
    surfaces.surface_id,
    roles.trigger_kind,
    coalesce(roles.in_response, false) as in_response,
    -- A corpus that brings its own words may have symbols fused into one, as in ,」
    len(regexp_extract_all(modern_surface, '[「『｢“〝﹁﹃]'))
    - len(regexp_extract_all(modern_surface, '[」』｣”〟〞﹂﹄]')) as quotes_opened
from {{ word_types }} as word_types
inner join surfaces using (surface)
left join roles using (word_id)
order by word_id
