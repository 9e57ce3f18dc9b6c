-- The gold tables as they were read. `name` is the trigger as written, and `trigger` as the corpus shows it.
--
-- Grain:  one row per row of a gold table; is_correct is NULL where the label is blank
-- Params: gold_rows
{% from "macros/rows.jinja" import rows %}
from {{ rows(bind("gold_rows"), {
    "place": "integer", "file": "text", "line": "integer", "name": "text", "trigger": "text",
    "response": "text", "is_correct": "boolean", "judge": "text", "added": ["text"],
}) }}
