-- What each ending that a search can find may be typed as.
--
-- Grain: one row per ending's name
-- Takes: ending_names, announcers
select
    name,
    sound,
    list(spelling order by spelling) as spellings
from {{ ending_names }}
semi join {{ announcers }} using (name)
group by name, sound
order by name
