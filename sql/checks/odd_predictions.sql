-- Predictions that were ignored, those of a class that the gold lacks, and systems that repeat the gold.
--
-- Grain: one row per system that has any
-- Takes: judged, gold_spans
select
    system,
    count(*) filter (where is_ignored) as ignored,
    bool_and(is_correct) and count(*) = (select count(*) from {{ gold_spans }} where class <> 'OPTIONAL') as is_the_gold,
    list_sort(list(distinct class) filter (where class not in (select class from {{ gold_spans }}))) as foreign_classes
from {{ judged }}
group by system
having is_the_gold or ignored > 0 or len(foreign_classes) > 0
order by system
