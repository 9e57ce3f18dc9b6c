-- The {{ "families of endings" if by_family else "endings" }} that a trigger takes, with their shares, as in `query endings`.
--
-- Takes: profile, by_family
select *
from {{ profile }}
order by rank
