-- Grain: one row per span and class on which two systems differ; gold mentions come first
-- Takes: disagreements, corpus_id, classes, top (for each system that is right; 0 for all)
select
    right_system as "right",
    predicted_by,
    class,
    text[start_offset + 1:stop_offset] as mention,
    is_mention as is_gold,
    text as sentence,
    document,
    sentence_id,
    start_offset,
    stop_offset
from {{ disagreements }}
inner join stored_sentences using (sentence_id)
inner join stored_documents using (corpus_id, document_id)
where corpus_id = {{ corpus_id }} and (len({{ classes }}) = 0 or list_has_any({{ classes }}, [class, 'ALL']))
qualify
    {{ top }} = 0
    or row_number() over (partition by right_system order by not is_mention, sentence_id, start_offset, stop_offset, class) <= {{ top }}
order by right_system, not is_mention, sentence_id, start_offset, stop_offset, class
