-- Grain:  one row per trigger that can be evaluated
-- Reads:  wanted
-- Params: needs_labels
select
    trigger_id,
    trigger,
    place
from wanted
where is_used and (is_judged or not {{ bind("needs_labels") }})
