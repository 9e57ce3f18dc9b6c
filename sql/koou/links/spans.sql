-- Grain: one row per use, with the ids of a run of its sentence's words; NULL where `first` is
-- Takes: links, sentences, first, last (columns of the links), name (of the new column)
with with_words as (
    select
        links.*,
        word_ids[{{ first }}:{{ last }}] as {{ name }}
    from {{ sentences }}
    inner join (from {{ links }} where {{ first }} is not null) as links using (corpus_id, sentence_id)
)

from with_words
union all by name
from {{ links }}
where {{ first }} is null
