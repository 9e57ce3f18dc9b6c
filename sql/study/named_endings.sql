-- Shows each ending in its commonest spelling after the trigger, and no ending as ∅.
--
-- Grain: one row per use
with all_uses as not materialized (
    {{ subquery("study/all_uses") }}
),

spellings as (
    select
        merged_trigger,
        sound,
        spelled,
        count(*) as uses
    from all_uses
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
    all_uses.* exclude (sound, family),
    coalesce(ending, if(is_cut_off, '(cut off)', '∅')) as ending,
    coalesce(family, if(is_cut_off, '(cut off)', '∅')) as family
from all_uses
left join names using (merged_trigger, sound)
