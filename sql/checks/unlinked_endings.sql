-- The user's own endings that no use was linked to: often a slip of the pen.
--
-- Takes: listed, links
select spelling
from {{ listed }} as listed
anti join {{ links }} as links on listed.spelling = links.spelled
order by spelling
