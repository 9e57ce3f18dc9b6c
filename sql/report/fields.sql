-- The columns that divide documents into subcorpora: the corpus, and metadata whose values recur.
--
-- Grain: one row per column, the coarsest first
-- Takes: fields
with texts as (
    select columns(* exclude (corpus_id, document_id, document))::varchar  -- noqa: PRS
    from {{ fields }}
),

cells as (
    unpivot texts on columns(*) into name field value field_value
)

select field
from cells
group by field
having count(distinct field_value) > 1 and (field = 'corpus' or count(distinct field_value) <= count(*) / 2)
order by field <> 'corpus', count(distinct field_value), field
