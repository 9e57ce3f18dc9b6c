-- The share of uses that would have each family in reach by chance. The rules' usual share counts
-- as 200 sentences, so it stands in where a corpus is small.
--
-- Grain: one row per corpus and family
-- Takes: corpus_ids, background, in_reach, families
{% set weight = 200 %}
with sizes as (
    select
        corpus_id,
        count(sentence_id) as size
    from (select unnest([{{ corpus_ids | join(", ") }}]) as corpus_id) as corpora
    left join {{ background }} using (corpus_id)
    group by corpus_id
),

found as (
    select
        corpus_id,
        family,
        count(*) as uses
    from {{ in_reach }}
    where part is null
    group by all
)

select
    corpus_id,
    family,
    (coalesce(uses, 0) + {{ weight }} * usual_share) / (size + {{ weight }}) as expected
from sizes
cross join {{ families }}
left join found using (corpus_id, family)
