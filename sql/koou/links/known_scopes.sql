-- Grain: one row per use, with the scope that has been read for it already
-- Takes: uses, scopes
{% from "macros/scopes.jinja" import use_key %}
select
    uses.*,
    scopes.scope,
    scopes.is_cut_off
from {{ uses }} as uses
inner join {{ scopes }} as scopes using ({{ use_key() }})
