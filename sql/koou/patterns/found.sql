-- Grain: one row per match; ids_1 and so on are the words that it is counted or sorted by
-- Takes: corpus_id, matches, keys, has_quotations
{% from "macros/quotations.jinja" import in_quote %}
select
    corpus_id,
    document_id,
    sentence_id,
    first_position,
    last_position,
{% for key in keys %}
    {{ key.ids }} as ids_{{ loop.index }},
{% endfor %}
    {{ in_quote(corpus_id, has_quotations) }} as in_quote
from {{ matches }} as uses
