-- Shows each ending in its commonest spelling after the trigger, and no ending as ∅.
--
-- Grain: one row per use
-- Takes: links
with spellings as (
    select
        merged_trigger,
        sound,
        spelled,
        count(*) as uses
    from {{ links }} as links
    where sound is not null
    group by all
),

names as (
    select
        merged_trigger,
        sound,
        arg_min(spelled, (-uses, spelled)) as ending
    from spellings
    group by all
)

select
    links.* exclude (sound, family),
    coalesce(ending, if(is_cut_off, '(cut off)', '∅')) as ending,
    coalesce(family, if(is_cut_off, '(cut off)', '∅')) as family
from {{ links }} as links
left join names using (merged_trigger, sound)
