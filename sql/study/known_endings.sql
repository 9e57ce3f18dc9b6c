-- Every ending that the grammar finds in reach of the uses, whether it is linked or not.
with all_uses as (
    {{ subquery("study/all_uses") }}
)

select
    merged_trigger,
    spelled,
    family,
    count(*) as uses
from all_uses
where family is not null
group by all
