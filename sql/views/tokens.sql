-- One row per word. `position` counts from 1; its characters are [start_offset, stop_offset) of the text.
--
-- Takes: words
select
    corpus,
    document_id,
    sentence_id,
    position,
    surface,
    lemma,
    reading,
    pos,
{% for level in range(1, 5) %}
    string_split(pos, '-')[{{ level }}] as pos{{ level }},
{% endfor %}
    conjugation_type,
    conjugation_form,
    start_offset,
    stop_offset
from {{ words }}
inner join corpora using (corpus_id)
