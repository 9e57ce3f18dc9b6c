-- The uses whose scopes are read in the first round, or all the others. The first round has the sample, and every
-- use of a trigger that the lexicon says calls for something.
--
-- Grain: one row per use
-- Takes: uses, sample, listed_calls, is_first
{% from "macros/scopes.jinja" import use_key %}
{% if is_first %}
from {{ uses }}
semi join {{ listed_calls }} using (merged_trigger)
union all
{% endif %}
from {{ uses }}
anti join {{ listed_calls }} using (merged_trigger)
{{ "semi" if is_first else "anti" }} join {{ sample }} using ({{ use_key() }})
