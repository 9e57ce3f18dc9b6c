-- Params: coded_rows
{% from "macros/rows.jinja" import rows %}
from {{ rows(bind("coded_rows"), {
    "id": "text", "line": "integer", "ending": "text", "family": "text", "is_excluded": "boolean", "added": ["text"],
}) }}
