-- The predicate that each use modifies: the one that carries its ending. With no ending, a trigger that reaches
-- the main clause takes that clause's last predicate, and any other the nearest.
--
-- Grain: one row per use that has a predicate
-- Takes: links, predicates, calls
{% from "macros/scopes.jinja" import use_key %}
with far_reaching as (
    select merged_trigger
    from {{ calls }}
    group by merged_trigger
    having arg_min(reach, (precedence, family)) >= 3
),

in_scopes as (
    select
        scope,
        list_sort(list({ 'first': first, 'last': last, 'pos': pos, 'is_in_main_clause': is_in_main_clause })) as heads
    from {{ predicates }}
    group by scope
),

chosen as (
    select
        {{ use_key() }},
        last_position,
        case
            when ending_first is not null
                then list_filter(heads, lambda each_head: each_head.first <= ending_first - last_position + 1)[-1]
            when merged_trigger in (from far_reaching)
                then coalesce(list_filter(heads, lambda each_head: each_head.is_in_main_clause)[-1], heads[1])
            else heads[1]
        end as head
    from {{ links }}
    inner join in_scopes using (scope)
)

select
    * exclude (head, last_position),
    last_position + head.first - 1 as predicate_first,
    last_position + head.last - 1 as predicate_last,
    head.pos as head_pos
from chosen
where head is not null
