-- Grain: one row per system, part, class (with ALL) and sentence that has a mention or a prediction
-- Takes: expected, credited, parts (of each span; none for no breakdown)
with spans as (
    select
        * exclude (class),
        unnest([class, 'ALL']) as class,
        true as is_gold
    from {{ expected }}
    union all by name
    select * from {{ credited }}
)

select
    system,
    {{ "part" if parts else "'' as part" }},
    class,
    sentence_id,
    count(is_gold) as gold,
    count(credit) as predicted,
    coalesce(sum(credit), 0) as correct
from spans
{% if parts %}
inner join {{ parts }} using (sentence_id, start_offset, stop_offset)
{% endif %}
group by all
