-- Names each lemma after its commonest spelling, in modern kana. Lemmas that would share a name are one trigger.
--
-- Grain: one row per lemma and spelling
-- Takes: found_uses
with spellings as (
    select
        lemma,
        spelling,
        min(modern_spelling) as modern_spelling,
        min(kind) as kind,
        count(*) as uses
    from {{ found_uses }}
    group by lemma, spelling
),

pooled as (
    select
        *,
        sum(uses) over (partition by lemma, modern_spelling) as modern_uses
    from spellings
),

named as (
    select
        *,
        first(modern_spelling) over (partition by lemma order by modern_uses desc, modern_spelling) as trigger
    from pooled
),

totalled as (
    select
        *,
        sum(uses) over (partition by trigger, spelling) as spelling_uses
    from named
)

select
    lemma,
    spelling,
    trigger,
    kind,
    uses,
    (dense_rank() over (order by trigger))::integer as trigger_id,
    (dense_rank() over (partition by trigger order by spelling_uses desc, spelling))::smallint as spelling_rank
from totalled
