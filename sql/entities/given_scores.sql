-- Grain:  one row per corpus, system and class, from a table of the user's
-- Params: scores
{% from "macros/rows.jinja" import rows %}
select * from {{ rows(bind("scores"), {"corpus": "text", "system": "text", "class": "text", "f1": "double"}) }}
