-- What each judge says of each pair, however often and in whichever spelling.
--
-- Grain: one row per judge and labelled pair
-- Takes: gold_rows
select
    trigger,
    response,
    judge,
    bool_or(is_correct) as is_correct,
    min(place) as place
from {{ gold_rows }}
where is_correct is not null
group by all
