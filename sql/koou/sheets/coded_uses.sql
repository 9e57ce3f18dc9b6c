-- The uses as a sheet codes them. A family that the user changed stands. Otherwise a corrected ending
-- takes the family that it has in the sheet's other rows, or else in the grammar. If the sheet began with other
-- links, a family counts as left over from them when the use has such an ending and the coded ending is not one.
--
-- Grain: one row per coded use that is not excluded
-- Takes: coded, identified, candidates, known_endings, names (spellings; an empty list takes the whole sheet),
--        has_other_links
{% from "macros/families.jinja" import is_unlinked %}
with paired as materialized (
    select
        identified.* replace (coded.ending as ending),
        coded.added,
        coded.family as coded_family,
        identified.ending as linked_ending,
        identified.family as linked_family,
        coded.ending = identified.ending as is_unchanged,
        {{ is_unlinked("coded.family") }}
    {% if has_other_links %}
        or (
            (corpus_id, sentence_id, first_position, coded.family)
            in (select (corpus_id, sentence_id, first_position, family) from {{ candidates }})
            and (coded.ending, coded.family) not in (select (spelled, family) from {{ known_endings }})
            and ({{ is_unlinked("coded.ending") }} or coded.ending in (select spelled from {{ known_endings }}))
        )
    {% endif %}
            as is_left_over
    from {{ identified }} as identified
    inner join {{ coded }} as coded using (id)
    where
        not is_excluded
        and coded.ending is not null
        and (len({{ names }}::varchar[]) = 0 or merged_trigger in (
            select named.merged_trigger
            from {{ identified }} as named
            where list_contains({{ names }}::varchar[], named.form)
        ))
),

compared as (
    select
        * exclude (coded_family),
        case
            when coded_family <> linked_family and not is_left_over then coded_family
            when is_unchanged then linked_family
            when {{ is_unlinked("ending") }} then ending
        end as stated_family
    from paired
),

evidence as (
    select
        trigger,
        ending,
        stated_family as family,
        1 as precedence,
        count(*) as uses
    from compared
    where stated_family is not null
    group by all
    union all by name
    select
        merged_trigger as trigger,
        spelled as ending,
        family,
        2 as precedence,
        uses
    from {{ known_endings }}
),

usual as (
    select
        ending,
        arg_min(family, (precedence, -uses, family)) as usual_family
    from evidence
    group by ending
)

select
    compared.* exclude (stated_family, is_left_over) replace (
        coalesce(stated_family, usual_family, 'other') as family,
        if(is_unchanged, ending_first, null) as ending_first,
        if(is_unchanged, ending_last, null) as ending_last
    )
from compared
left join usual using (ending)
