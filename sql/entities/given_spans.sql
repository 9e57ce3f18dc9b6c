-- Spans that were read from files.
--
-- Grain:  one row per system and span
-- Params: spans (a record per system, with a list per column)
{% from "macros/rows.jinja" import rows %}
select
    system,
    unnest(sentence_ids) as sentence_id,
    unnest(starts) as start_offset,
    unnest(stops) as stop_offset,
    unnest(classes) as class
from {{ rows(bind("spans"), {"system": "text", "sentence_ids": ["bigint"], "starts": ["int"], "stops": ["int"], "classes": ["text"]}) }}
