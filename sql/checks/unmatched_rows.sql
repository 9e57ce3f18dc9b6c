-- The rows of a coded sheet that are no use of the triggers.
--
-- Takes: coded, identified
select
    line,
    id
from {{ coded }}
anti join {{ identified }} using (id)
order by line
