-- Grain: one row per use whose ending is of this family, without that ending
-- Takes: links, family (NULL takes all)
select * exclude (family, ending, spelled, ending_first, ending_last)
from {{ links }}
where coalesce(family = {{ family }}::varchar, true)
