-- Grain: one row per row of `spans`, with the ids of its sentence's words from `first` to `last`
-- Takes: spans, sentences, first, last (columns of the spans)
select
    spans.*,
    word_ids[{{ first }}:{{ last }}] as ids
from {{ sentences }}
inner join {{ spans }} as spans using (corpus_id, sentence_id)
