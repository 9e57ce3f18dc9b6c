-- Takes: rows
select 1 as found
from {{ rows }}
limit 1 -- noqa: AM09
