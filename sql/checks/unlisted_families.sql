-- The families that a corpus shows a listed trigger calling for, and that the lexicon does not give it.
--
-- Grain: one row per trigger and family, with its largest share in any corpus
-- Takes: attraction, listed, listed_calls
select
    merged_trigger as trigger,
    family,
    max(share) as share
from {{ attraction }}
semi join {{ listed }} using (merged_trigger)
anti join {{ listed_calls }} using (merged_trigger, family)
where part = '' and governed >= 0.1
group by all
order by trigger, share desc, family
