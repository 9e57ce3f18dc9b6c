-- Grain:  one row per trigger and response, sorted so that a trigger's pairs are read together
-- Reads:  pair_counts, vocabulary, triggers, stored_documents
-- Params: corpus_id
with trigger_totals as (
    from triggers
),

corpus_total as (
    select sum(sentences)::bigint as sentences
    from stored_documents
    where corpus_id = {{ bind("corpus_id") }}
),

cells as (
    {{ subquery("koou/cells") }}
)

select *
from cells
order by trigger_id
