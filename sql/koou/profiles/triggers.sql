-- Triggers by how strongly they govern one family. `strength` is the part of the way from chance to
-- "always" that the family's share surely covers: its interval's lower end is used, so few uses count less.
--
-- Grain: one row per group and trigger
-- Takes: selected, groups, min_uses, top (0 is all), ending (NULL, or the ending or family that is asked about),
--        ending_names (with `ending`, so that any spelling of it will do)
{% from "macros/families.jinja" import is_unlinked %}
{% from "macros/groups.jinja" import group_columns %}
{% from "macros/statistics.jinja" import strength %}
with
{% if ending_names %}
spellings as (
    select spelling
    from {{ ending_names }}
    qualify bool_or(spelling = {{ ending }}) over (partition by name)
),

{% endif %}
counts as materialized (
    select
        trigger,
        grouped,
        family,
        not {{ is_unlinked("family") }}
{% if ending_names %}
        and ({{ ending }} in (family, ending) or ending in (select spellings.spelling from spellings))
{% endif %}
            as is_wanted,
        count(*) as uses,
        avg(expected) as expected,
        bool_or(is_listed) as listed
    from {{ selected }}
    group by all
),

totals as (
    select
        trigger,
        grouped,
        sum(uses)::bigint as total,
        coalesce(sum(uses) filter (where not {{ is_unlinked("family") }}), 0) as linked,
        bool_or(listed) as listed
    from counts
    group by trigger, grouped
    having total >= {{ min_uses }}
),

leading_families as (
    select *
    from counts
    where is_wanted
    qualify row_number() over (partition by trigger, grouped order by uses desc, family) = 1
),

scored as (
    select
        trigger,
        grouped,
        total,
        linked,
        totals.listed,
        coalesce(family, '∅') as family,
        uses / total as share,
        expected,
        {{ strength("uses", "total", "expected") }} as strength
    from totals
    left join leading_families using (trigger, grouped)
    where uses is not null or {{ ending }}::varchar is null
)

select
    {{ group_columns(groups) }}
    row_number() over (partition by grouped order by strength desc, total desc, trigger) as rank,
    trigger,
    total as uses,
    strength,
    family,
    share,
    expected,
    linked / total as any_ending,
    listed
from scored
qualify {{ top }} = 0 or rank <= {{ top }}
order by grouped, rank
