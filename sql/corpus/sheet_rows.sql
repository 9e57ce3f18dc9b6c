-- Params: sheet_rows
{% from "macros/rows.jinja" import rows %}
from {{ rows(bind("sheet_rows"), {"cells": "map(text, text)"}) }}
