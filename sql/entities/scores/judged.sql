-- A prediction is correct when its span and class are a mention's. A wrong one inside an OPTIONAL
-- span is ignored.
--
-- Grain: one row per system and prediction
-- Takes: gold_spans, predicted_spans
with compared as (
    select
        predicted_spans.*,
        gold_spans.class is not null as is_correct
    from {{ predicted_spans }} as predicted_spans
    left join {{ gold_spans }} as gold_spans using (sentence_id, start_offset, stop_offset, class)
    where predicted_spans.class <> 'OPTIONAL'
)

select
    *,
    not is_correct and exists (
        select 1
        from {{ gold_spans }} as optional
        where
            optional.class = 'OPTIONAL'
            and optional.sentence_id = compared.sentence_id
            and optional.start_offset <= compared.start_offset
            and optional.stop_offset >= compared.stop_offset
    ) as is_ignored
from compared
