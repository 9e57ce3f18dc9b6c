-- Gives each window the part that will count it. A response's windows all go to one part, so each
-- part's counts are final.
--
-- Grain: one row per response word
-- Takes: windows, parts (how many)
select
    *,
    (w1 % {{ parts }})::usmallint as part
from {{ windows }}
