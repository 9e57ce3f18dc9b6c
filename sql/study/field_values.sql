-- The values that a column of document_fields has, the commonest first.
--
-- Structure: name
select {{ identifier(name) }}::varchar as value
from document_fields
where {{ identifier(name) }} is not null
group by all
order by count(*) desc, value
