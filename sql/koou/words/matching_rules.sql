-- Which word rules each word type meets. Rules are tried on the few thousand kinds of word that they
-- can tell apart, not on every type. A rule's surface is the modern one: the だら of だらう is no conditional.
--
-- Grain: one row per word type; rule_ids is in order, and NULL where it meets none
-- Takes: rules (rule_id, pos, form, lemma, surface), vocabulary
{% from "macros/words.jinja" import is_among, is_under %}
with named as (
    select
        list_distinct(flatten(list(string_split(lemma, ' ')))) as lemmas,
        list_distinct(flatten(list(string_split(surface, ' ')))) as surfaces
    from {{ rules }}
),

typed as materialized (
    select
        word_id,
        pos,
        conjugation_form,
        if(lemma in (select unnest(lemmas) from named), lemma, '') as lemma,
        if(modern_surface in (select unnest(surfaces) from named), modern_surface, '') as surface
    from {{ vocabulary }}
),

kinds as (
    select distinct
        pos,
        conjugation_form,
        lemma,
        surface
    from typed
),

met as (
    select
        kinds.*,
        list_sort(list(r.rule_id)) as rule_ids
    from kinds
    cross join {{ rules }} as r
    where
        case
            when r.lemma <> '' and not {{ is_among("kinds.lemma", "r.lemma") }} then false
            when r.surface <> '' and not {{ is_among("kinds.surface", "r.surface") }} then false
            when r.pos <> '' and not {{ is_under("kinds.pos", "r.pos") }} then false
            else r.form = '' or {{ is_under("kinds.conjugation_form", "r.form") }}
        end
    group by all
)

select
    typed.word_id,
    met.rule_ids
from typed
left join met using (pos, conjugation_form, lemma, surface)
