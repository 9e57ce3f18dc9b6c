-- The table of rows by families that is clustered or mapped. A row is a trigger, a group, or a trigger in a group.
-- Uses in which no predicate was read are left out.
--
-- Grain: one row per row of the table and family; `item` numbers the rows from 0
-- Takes: family_counts, is_pooled (whether a group's triggers count as one), min_uses, top (0 is all),
--        picks (whether to take only triggers with one family in a fifth of their uses, and to divide the uses of a
--        family's nth trigger by n, or the many negative adverbs would crowd out the rest)
{% from "macros/families.jinja" import is_unread %}
with counts as materialized (
    select
        {{ "''" if is_pooled else "trigger" }} as trigger,
        grouped,
        family,
        sum(uses)::bigint as uses
    from {{ family_counts }}
    where not {{ is_unread("family") }}
    group by all
),

eligible as (
    select
        trigger,
        grouped,
        sum(uses)::bigint as total,
        arg_min(family, (family = '∅', -uses, family)) as leading_family,
        row_number() over (partition by leading_family order by total desc, trigger) as place_in_family
    from counts
    group by trigger, grouped
    having total >= {{ min_uses }}{{ " and max(if(family = '∅', 0, uses)) >= 0.2 * total" if picks }}
),

items as (
    select
        trigger,
        grouped,
        total,
        row_number() over (order by total{{ " / place_in_family" if picks }} desc, trigger, grouped) - 1 as item,
        count(*) over () as candidates
    from eligible
    qualify {{ top }} = 0 or item < {{ top }}
)

select *
from items
inner join counts using (trigger, grouped)
order by item, family
