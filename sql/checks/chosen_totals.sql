-- Takes: chosen
select
    trigger,
    count(*) as shown,
    max(total) as total
from {{ chosen }}
group by trigger
order by min(place), trigger
