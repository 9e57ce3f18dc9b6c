-- The rows of a sheet whose ids are those of uses in this corpus.
--
-- Grain: one row per such row
-- Takes: given (line, given_id), identified
{% from "macros/ids.jinja" import shown_id %}
{% set DIGITS = 15 %}
with matched as (
    select
        line,
        given_id,
        id,
        checked_sentences,
        corpus_id,
        sentence_id
    from {{ identified }}
    inner join {{ given }} on id = given_id[:{{ DIGITS }}]
)

select
    line,
    id
from stored_sentences
inner join matched using (corpus_id, sentence_id)
where given_id = {{ shown_id("text") }}
