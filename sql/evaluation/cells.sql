-- Grain:     one row per evaluated trigger and response
-- Reads:     evaluated
-- Structure: cells (a template)
with asked_cells as (
    {{ subquery(cells) }}
)

select
    *,
    replace(words, ' ', '') as response
from asked_cells
semi join evaluated using (trigger_id)
