-- Completes the contingency table. a + c is the trigger's total.
--
-- Grain: one row per trigger and response
-- Reads: pair_counts, trigger_totals (trigger_id, sentences), corpus_total (sentences)
select
    trigger_id,
    words,
    a,
    b,
    trigger_totals.sentences - a as c,
    corpus_total.sentences - trigger_totals.sentences - b as d
from pair_counts
inner join trigger_totals using (trigger_id)
cross join corpus_total
