-- Which word rules each word type meets. Rules are tried on the few thousand kinds of word that they
-- can tell apart, not on every type. A rule's surface is the modern one: the だら of だらう is no conditional.
--
-- Grain: one row per word type; rule_ids is in order, and NULL where it meets none
-- Takes: rules (rule_id, pos, form, lemma, surface), vocabulary
{% from "macros/words.jinja" import is_among, is_under %}
-- A rule is tried only on the kinds that have one of its keys.
with keyed as materialized (
    select
        *,
        unnest(list_distinct(case
            when lemma <> '' then string_split(lemma, ' ')
            when surface <> '' then string_split(surface, ' ')
            else string_split(regexp_replace(pos, '-[^ ]*', '', 'g'), ' ')
        end)) as key
    from {{ rules }}
),

typed as materialized (
    select
        list(word_id) as word_ids,
        pos,
        conjugation_form,
        if(lemma in (select unnest(string_split(r.lemma, ' ')) from keyed as r), lemma, '') as lemma,
        if(modern_surface in (select unnest(string_split(r.surface, ' ')) from keyed as r), modern_surface, '') as surface
    from {{ vocabulary }}
    group by all
),

kinds as (
    select
        * exclude (word_ids),
        unnest(list_distinct([lemma, surface, split_part(pos, '-', 1), ''])) as key
    from typed
),

met as (
    select
        kinds.* exclude (key),
        list_sort(list_distinct(list(r.rule_id))) as rule_ids
    from kinds
    inner join keyed as r using (key)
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
    unnest(typed.word_ids) as word_id,
    met.rule_ids
from typed
left join met using (pos, conjugation_form, lemma, surface)
