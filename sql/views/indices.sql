-- The difficulty indices of each entity class, as in `query indices`, with `context_size` words of context.
-- Takes: indices
select *
from {{ indices }}
order by class = 'ALL', class
