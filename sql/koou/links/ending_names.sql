-- One name for each ending, whatever trigger it follows: the commonest of the spellings that sound alike.
--
-- Grain: one row per spelling
-- Takes: links
with spellings as (
    select
        spelled,
        arg_min(sound, (-uses, sound)) as sound,
        sum(uses) as uses
    from (
        select
            spelled,
            sound,
            count(*) as uses
        from {{ links }}
        group by spelled, sound
    )
    group by spelled
)

select
    spelled as spelling,
    sound,
    arg_min(spelled, (-uses, spelled)) over (partition by sound) as name
from spellings
