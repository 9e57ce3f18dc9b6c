-- Shows each ending in its commonest spelling after the trigger. A use with no ending is ∅ if it has a predicate.
--
-- Grain: one row per use; `expected` is its family's chance rate
-- Takes: links, listed, chance, grammar, is_spelled (if not, an ending is shown as its family)
{% if is_spelled %}
with spellings as (
    select
        merged_trigger,
        sound,
        spelled,
        count(*) as uses
    from {{ links }}
    where sound is not null
    group by all
),

names as (
    select
        merged_trigger,
        sound,
        arg_min(spelled, (-uses, spelled)) as name
    from spellings
    group by all
),

{% else %}
with
{% endif %}
classed as (
    select * replace (
        case
            when family is not null then family
            when is_cut_off then '(cut off)'
            when regexp_matches(scope, {{ grammar.any_head }}) then '∅'
            else '(no predicate)'
        end as family
    )
    from {{ links }}
)

select
    classed.* exclude (scope, is_cut_off),
{% if is_spelled %}
    coalesce(name, family) as ending,
{% else %}
    family as ending,
    family as spelled,
{% endif %}
    chance.expected,
    merged_trigger in (select merged_trigger from {{ listed }}) as is_listed
from classed
{% if is_spelled %}
left join names using (merged_trigger, sound)
{% endif %}
left join {{ chance }} as chance using (corpus_id, family)
