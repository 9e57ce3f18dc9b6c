-- One row per trigger and response with a >= 3: the four cells and every measure.
{% from "macros/measures.jinja" import cells_and_measures %}
with real_cells as (
    select
        corpus_id,
        trigger_id,
        words,
        a::double as a,
        b::double as b,
        c::double as c,
        d::double as d
    from stored_pairs
)

select
    corpus,
    trigger,
    replace(p.words, ' ', '') as response,
    p.words,
    {{ cells_and_measures("p") }}
from real_cells as p
inner join stored_triggers using (corpus_id, trigger_id)
inner join corpora using (corpus_id)
