-- The first row in which a judge takes back an earlier label.
--
-- Takes: gold_rows
with firsts as (
    select
        trigger,
        response,
        judge,
        min(place) filter (where is_correct) as correct_at,
        min(place) filter (where not is_correct) as wrong_at
    from {{ gold_rows }}
    group by all
)

select
    least(correct_at, wrong_at) as earlier,
    greatest(correct_at, wrong_at) as later
from firsts
where correct_at is not null and wrong_at is not null
order by later
limit 1
