-- Each use with its ending. docs/endings.md explains the method.
--
-- Grain: one row per use; `family` is NULL where it has no ending
-- Takes: uses, answers, keys (the columns that the two share)
select
    uses.*,
    answers.* exclude ({{ keys }}, first, last),
    last_position + answers.first - 1 as ending_first,
    last_position + answers.last - 1 as ending_last
from {{ uses }} as uses
left join {{ answers }} as answers using ({{ keys }})
