-- Grain: one row per string of symbols that is an ending, and pattern that it comes from
-- Takes: patterns
select
    * exclude (forms),
    unnest(string_split(forms, ' ')) as form
from {{ patterns }}
