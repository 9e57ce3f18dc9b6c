-- A sheet to code or correct in a spreadsheet. `distance` is the words from the trigger to its ending.
-- A blank sheet gives nothing of the links away.
--
-- Grain: one row per chosen use, in the corpus's order
-- Takes: lines, fields, is_blank
select
    lines.id,
    lines.trigger,
    lines.before,
    lines.key,
    lines.between_text || lines.response || lines.after as after,
{% if is_blank %}
    null::varchar as ending,
    null::varchar as family,
    null::varchar as exclude,
{% else %}
    lines.ending,
    lines.family,
    null::varchar as exclude,
    lines.predicate,
    lines.predicate_pos,
    lines.ending_first - lines.last_position as distance,
{% endif %}
    lines.in_quote,
    fields.corpus,
    fields.document,
    lines.sentence_number,
    fields.* exclude (corpus_id, document_id, corpus, document, kana)
from {{ lines }} as lines
inner join {{ fields }} as fields using (corpus_id, document_id)
order by lines.place, lines.trigger, corpus_id, lines.sentence_id, lines.first_position
