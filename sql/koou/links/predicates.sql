-- The predicates in a scope. Each is a head with the auxiliaries that carry it on, and is named by its head.
--
-- Grain: one row per distinct scope and predicate; first and last are the head's places in the scope
-- Takes: scopes, grammar
{% from "macros/scopes.jinja" import matches_in %}
with distinct_scopes as (
    select distinct scope
    from {{ scopes }}
),

predicates as (
    {{ matches_in("distinct_scopes", "'(?:' || " ~ grammar.any_head ~ " || ')(?:' || " ~ grammar.auxiliary ~ " || ')*'") }}
),

headed as (
    select
        scope,
        lead,
        case
        {% for head in grammar.heads %}
            when regexp_matches(found, {{ head.pattern }})
                then { 'pos': {{ head.pos }}::varchar, 'words': length(regexp_extract(found, {{ head.pattern }}, 1)) }
        {% endfor %}
            when false then { 'pos': '', 'words': 0 }
        end as head
    from predicates
)

select
    scope,
    head.pos,
    lead + 1 as first,
    lead + head.words as last,
    not regexp_matches(scope[:lead], {{ grammar.limits[3] }}) as is_in_main_clause
from headed
