-- Takes: excuses
select line
from {{ excuses }}
where looks_at <> 'family' and try(regexp_matches('', pattern)) is null
order by line
