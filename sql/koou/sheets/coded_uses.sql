-- The uses as a sheet codes them. A family that the user changed stands. Otherwise a corrected ending
-- takes the family that it has in the sheet's other rows, or else in the grammar.
--
-- Grain: one row per coded use that is not excluded
-- Takes: coded, identified, known_endings, names (spellings; an empty list takes the whole sheet)
with compared as materialized (
    select
        identified.* replace (coded.ending as ending),
        coded.added,
        identified.ending as linked_ending,
        identified.family as linked_family,
        coded.ending = identified.ending as is_unchanged,
        case
            when coded.family <> identified.family then coded.family
            when is_unchanged then identified.family
            when coded.ending = '∅' then '∅'
        end as stated_family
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
    compared.* exclude (stated_family) replace (
        coalesce(stated_family, usual_family, 'other') as family,
        if(is_unchanged, ending_first, null) as ending_first,
        if(is_unchanged, ending_last, null) as ending_last
    )
from compared
left join usual using (ending)
