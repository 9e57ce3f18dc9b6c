-- Takes: selected
select count(distinct grouped) as group_count
from {{ selected }}
