-- Takes: rows
select count(*) as row_count
from {{ rows }}
