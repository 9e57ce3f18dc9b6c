-- Which word rules each word type meets. Rules are tried on the few thousand kinds of word that they
-- can tell apart, not on every type.
--
-- Grain:  one row per word type and rule that it meets
-- Reads:  word_types; word_rules (rule_id, pos, form, lemma, surface)
{% from "macros/words.jinja" import is_among, is_under %}
with named as (
    select
        list_distinct(flatten(list(string_split(lemma, ' ')))) as lemmas,
        list_distinct(flatten(list(string_split(surface, ' ')))) as surfaces
    from word_rules
),

typed as materialized (
    select
        word_id,
        pos,
        conjugation_form,
        if(lemma in (select unnest(lemmas) from named), lemma, '?') as lemma,
        if(surface in (select unnest(surfaces) from named), surface, '?') as surface
    from word_types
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
        r.rule_id
    from kinds
    cross join word_rules as r
    where
        case
            when r.lemma <> '' and not {{ is_among("kinds.lemma", "r.lemma") }} then false
            when r.surface <> '' and not {{ is_among("kinds.surface", "r.surface") }} then false
            when r.pos <> '' and not {{ is_under("kinds.pos", "r.pos") }} then false
            else r.form = '' or {{ is_under("kinds.conjugation_form", "r.form") }}
        end
)

select
    typed.word_id,
    met.rule_id
from typed
inner join met using (pos, conjugation_form, lemma, surface)
