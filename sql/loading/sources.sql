-- Params: sources
{% from "macros/rows.jinja" import rows %}
select *
from {{ rows(bind("sources"), {"source_id": "integer", "source": "text", "format": "text", "encoding": "text", "digest": "text"}) }}
