-- Grain: one row per two rankings, the earlier first
-- Takes: measures
with ids as (
    select generate_subscripts({{ literal(measures) }}, 1) as id
)

select
    one.id as id_a,
    other.id as id_b
from ids as one
inner join ids as other on one.id < other.id
