-- The word types that a pattern cannot tell apart. The corpus's first sentences say roughly how common each kind
-- is, which bears only on speed.
--
-- Grain: one row per kind
-- Takes: corpus_id, tested, sentences (how many), ids (how many to list)
with sampled as (
    select unnest(word_ids) as word_id
    from stored_sentences
    where corpus_id = {{ corpus_id }} and sentence_id <= {{ sentences }}
),

counts as (
    select
        word_id,
        count(*) as uses
    from sampled
    semi join {{ tested }} using (word_id)
    group by word_id
)

select
    passed,
    surface,
    modern_surface,
    count(*) as types,
    coalesce(sum(uses), 0) as sampled_uses,
    min(word_id, {{ ids }}) as some_ids
from {{ tested }}
left join counts using (word_id)
group by passed, surface, modern_surface
order by passed, surface, modern_surface
