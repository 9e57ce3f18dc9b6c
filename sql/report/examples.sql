-- The chosen uses as lines to read. Long stretches are cut, which bounds the page's size.
--
-- Grain: one row per chosen use, in the order of the draw
-- Takes: lines, reach (characters kept on each side of the trigger and of the ending)
select
    trigger,
    family,
    ending,
    is_for_family,
    if(length(before) > {{ reach }}, '…' || right(before, {{ reach }}), before) as before,
    key,
    if(
        length(between_text) > 2 * {{ reach }},
        left(between_text, {{ reach }}) || ' … ' || right(between_text, {{ reach }}),
        between_text
    ) as between_text,
    response,
    if(length(after) > 2 * {{ reach }}, left(after, 2 * {{ reach }}) || '…', after) as after,
    corpus,
    left(coalesce(metadata ->> 'title', parse_filename(document)), {{ reach }}) as title,
    left(metadata ->> 'author', {{ reach }}) as author,
    sentence_number
from {{ lines }}
inner join stored_documents using (corpus_id, document_id)
inner join stored_corpora using (corpus_id)
order by trigger, family, draw
