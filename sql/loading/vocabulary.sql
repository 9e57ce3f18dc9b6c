-- The word types, with what the word rules make of each.
--
-- Grain:  one row per word type
-- Reads:  numbered_entries
-- Params: word_rules
{% from "macros/rows.jinja" import rows %}
with fields as (
    select
        word_id,
        string_split(entry, chr(0)) as field
    from numbered_entries
),

word_types as materialized (
    select
        word_id,
        field[1] as surface,
        field[2] as lemma,
        field[3] as reading,
        field[4] as pos,
        field[5] as conjugation_type,
        field[6] as conjugation_form,
        field[7]::integer as gap
    from fields
),

word_rules as (
    select
        *,
        row_number() over () as rule_id
    from {{ rows(bind("word_rules"), {"role": "text", "pos": "text", "form": "text", "lemma": "text", "surface": "text"}) }}
),

matching as (
    {{ subquery("koou/matching_rules") }}
),

met as (
    select
        word_id,
        unnest(rule_ids) as rule_id
    from matching
),

roles as (
    select
        word_id,
        min(role) filter (where role <> 'response') as trigger_kind,
        bool_or(role = 'response') as in_response
    from met
    inner join word_rules using (rule_id)
    group by word_id
),

surfaces as (
    select
        surface,
        min(word_id) as surface_id
    from word_types
    group by surface
)

select
    word_types.*,
    surfaces.surface_id,
    roles.trigger_kind,
    coalesce(roles.in_response, false) as in_response,
    -- Symbols can fuse into one word, as in ,」
    len(regexp_extract_all(surface, '[「『｢“〝]')) - len(regexp_extract_all(surface, '[」』｣”〟〞]')) as quotes_opened
from word_types
inner join surfaces using (surface)
left join roles using (word_id)
order by word_id
