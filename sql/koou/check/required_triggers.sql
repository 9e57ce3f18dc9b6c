-- Grain: those of the corpus's triggers that are to be checked
-- Takes: triggers, labels, required
select *
from {{ triggers }}
where lemma in (
    select labels.lemma
    from {{ labels }} as labels
    inner join {{ required }} as required on labels.trigger = required.merged_trigger
)
