-- Predictions that were ignored, and those of a class that the gold lacks.
--
-- Grain: one row per system that has either
-- Takes: judged, gold_spans
select
    system,
    count(*) filter (where is_ignored) as ignored,
    list_sort(list(distinct class) filter (where class not in (select class from {{ gold_spans }}))) as foreign_classes
from {{ judged }}
group by system
having ignored > 0 or len(foreign_classes) > 0
order by system
