-- Shows each ending in its commonest spelling after the trigger.
--
-- Grain: one row per link
-- Takes: links
with spellings as (
    select
        merged_trigger,
        sound,
        spelled,
        count(*) as uses
    from {{ links }}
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

select *
from {{ links }}
inner join names using (merged_trigger, sound)
