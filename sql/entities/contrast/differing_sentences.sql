-- Grain: one row per sentence on which swapping the systems changes anything
-- Takes: disagreements
select distinct sentence_id
from {{ disagreements }}
