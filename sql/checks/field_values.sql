-- The values that a column has, the commonest first.
--
-- Takes: fields, column (its quoted name)
select {{ column }}::varchar as value
from {{ fields }}
where {{ column }} is not null
group by all
order by count(*) desc, value
