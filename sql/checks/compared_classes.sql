-- Grain: one row per class that the gold or a system has
-- Takes: gold_spans, judged
select class from {{ gold_spans }}
where class <> 'OPTIONAL'
union
select class from {{ judged }}
where not is_ignored
order by class
