-- Grain: one row per system and kind of error, also where there is none
-- Takes: mistakes, systems, classes, kinds
with counted as (
    select
        system,
        kind,
        count(*) as errors
    from {{ mistakes }}
    where len({{ classes }}) = 0 or list_has_any({{ classes }}, [gold_class, predicted_class, 'ALL'])
    group by system, kind
)

select
    system,
    kind,
    coalesce(errors, 0) as errors,
    coalesce(errors, 0) / sum(errors) over (partition by system) as share
from unnest({{ systems }}) as systems (system)
cross join unnest({{ kinds }}) as kinds (kind)
left join counted using (system, kind)
order by list_position({{ systems }}, system), list_position({{ kinds }}, kind)
