-- Every ending that the grammar finds in reach of the uses, whether it is linked or not.
--
-- Takes: candidates
select
    merged_trigger,
    spelled,
    family,
    count(*) as uses
from {{ candidates }}
where family is not null
group by all
