-- The triggers in question: those named, or else all that were asked for. Only one that the corpus
-- uses can be evaluated.
--
-- Grain: one row per trigger
-- Takes: triggers, uses, verdicts, named (how many of the first places were named; 0 takes all)
select
    trigger_id,
    trigger,
    place,
    trigger_id in (select trigger_id from {{ uses }}) as is_used,
    trigger in (select trigger from {{ verdicts }}) as is_judged
from {{ triggers }}
where {{ named }} = 0 or place <= {{ named }}
order by place
