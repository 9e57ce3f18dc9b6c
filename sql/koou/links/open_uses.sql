-- Grain: one row per part and sampled use that the lexicon does not account for
-- Takes: sample, listed_links
{% from "macros/scopes.jinja" import use_key %}
select *
from {{ sample }}
anti join {{ listed_links }} using ({{ use_key() }})
