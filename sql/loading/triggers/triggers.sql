-- Grain: one row per trigger
-- Takes: uses, spellings
with totals as (
    select
        trigger_id,
        count(*) as uses,
        count(distinct sentence_id) as sentences
    from {{ uses }}
    group by trigger_id
),

names as (
    select
        trigger_id,
        trigger,
        arg_max(kind, (uses, kind)) as kind,
        list_transform(list_sort(list(distinct row(spelling_rank, spelling))), lambda pair: pair[2]) as spellings,
        list_sort(list(distinct lemma)) as lemmas
    from {{ spellings }}
    group by trigger_id, trigger
)

select *
from names
inner join totals using (trigger_id)
order by trigger_id
