-- Takes: verdicts
select
    count(*) filter (where is_disputed) as disputed,
    count(*) filter (where is_correct is null) as tied
from {{ verdicts }}
