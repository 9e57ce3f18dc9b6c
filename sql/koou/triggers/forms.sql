-- Splits each trigger into its spellings, as triggers of their own.
--
-- Grain: one row per spelling
-- Takes: triggers
with forms as (
    select
        trigger_id as merged_id,
        place,
        unnest(spellings) as trigger,
        generate_subscripts(spellings, 1) as spelling
    from {{ triggers }}
)

select
    merged_id,
    spelling,
    trigger,
    (row_number() over (order by place, spelling))::integer as trigger_id,
    row_number() over (order by place, spelling) as place
from forms
