-- How many groups there were before the largest were chosen; 0 if nothing is left to compare.
--
-- Takes: family_counts
select coalesce(max(all_groups), 0) as all_groups
from {{ family_counts }}
