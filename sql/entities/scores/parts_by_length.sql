-- Grain: one row per span, with its length in words
-- Takes: compared_spans, pieces
select
    s.*,
    ['1', '2', '3', '4+'][least(greatest(count(p.piece), 1), 4)] as part
from {{ compared_spans }} as s
left join {{ pieces }} as p on s.sentence_id = p.sentence_id and s.start_offset < p.stop_offset and s.stop_offset > p.start_offset
group by s.sentence_id, s.start_offset, s.stop_offset
