-- Every use with its ending. One with no ending is ∅ if it has a predicate.
--
-- Grain: one row per use; `expected` is its family's chance rate
-- Takes: uses, links, listed, chance, grammar, is_spelled (if not, an ending is shown as its family),
--        has_scopes (if not, any use with no ending is ∅)
{% from "macros/scopes.jinja" import use_key %}
with joined as (
    select
        uses.*,
        case
            when links.family is not null then links.family
{% if has_scopes %}
            when is_cut_off then '(cut off)'
            when not regexp_matches(scope, {{ grammar.any_head }}) then '(no predicate)'
{% endif %}
            else '∅'
        end as shown_family,
        coalesce({{ "links.ending" if is_spelled else "null" }}, shown_family) as ending,
        {{ "links.spelled" if is_spelled else "null::varchar" }} as spelled,
        ending_first,
        ending_last,
        chance.expected,
        listed.merged_trigger is not null as is_listed
    from {{ uses }} as uses
    left join {{ links }} as links using ({{ use_key() }})
    left join {{ chance }} as chance on uses.corpus_id = chance.corpus_id and links.family = chance.family
    left join {{ listed }} as listed on uses.merged_trigger = listed.merged_trigger
)

select
    * exclude (shown_family),
    shown_family as family
from joined
