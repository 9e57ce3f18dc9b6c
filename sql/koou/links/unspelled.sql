-- Each ending under its family's name, for a query that shows no ending.
--
-- Grain: one row per row of `links`
-- Takes: links
select
    *,
    family as spelled,
    family as sound
from {{ links }}
