-- The difficulty indices of each entity class, as in `query indices`, with `context_size` words of context.
with class_indices as (
    {{ subquery("entities/indices") }}
)

select *
from class_indices
order by class = 'ALL', class
