-- The families of the triggers on the map: for each family, those that govern it most strongly.
-- One with under 1 in 20,000 of all uses is left out: among thousands of those, some look strong by luck.
--
-- Grain: one row per trigger and family
-- Takes: ranked_triggers, family_profiles, mapped_per_family, mapped (the most in all), least_strength
with strongest as (
    select
        trigger,
        -- Uses weigh in, so that the adverbs that a reader knows are not crowded out by rare ones.
        row_number() over (partition by family order by strength * sqrt(uses) desc, trigger) as place_in_family,
        rank
    from {{ ranked_triggers }}
    where
        strength >= {{ least_strength }}
        and uses >= greatest(2, (select sum(uses) / 20000 from {{ family_profiles }}))
    qualify place_in_family <= {{ mapped_per_family }}
    order by place_in_family, rank
    limit {{ mapped }}
)

select
    trigger,
    family,
    share
from {{ family_profiles }} as family_profiles
inner join strongest using (trigger)
order by strongest.rank, family_profiles.rank
