-- What `compare` tests: the uses in which a predicate was read, with one family against the rest if one is named.
--
-- Grain: one row per trigger, group and family
-- Takes: family_counts, family (or NULL)
{% from "macros/families.jinja" import is_unread %}
select
    trigger,
    grouped,
    if(family <> {{ family }}::varchar, '(rest)', family) as family,
    min(place) as place,
    sum(uses)::bigint as uses
from {{ family_counts }} as family_counts
where not {{ is_unread("family_counts.family") }}
group by all
