-- The triggers that stand for more than one spelling, each with its forms, the commonest first.
--
-- Takes: uses
with forms as (
    select
        trigger,
        form,
        min(place) as place,
        count(*) as uses
    from {{ uses }}
    group by trigger, form
)

select
    trigger,
    list(form || ' ' || uses order by uses desc, form) as forms
from forms
group by trigger
having count(*) > 1
order by min(place), trigger
