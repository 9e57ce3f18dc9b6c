-- A mention is given away by its inside or by its context, taken as independent;
-- opacity is 1 minus the square root of the class's mean chance of that.
--
-- Grain: one row per corpus and class, with ALL
-- Takes: mention_evidence
with with_all as (
    select
        * exclude (class),
        unnest([class, 'ALL']) as class
    from {{ mention_evidence }}
)

select
    corpus_id,
    class,
    count(*) as mentions,
    1 - sqrt(avg(1 - (1 - inside) * (1 - context))) as opacity,
    avg(inside) as inside,
    avg(context) as context,
    avg(is_unseen::integer) as unseen_mentions,
    sum(unseen_words) / sum(words) as unseen_words,
    avg(consistency) as consistency
from with_all
group by corpus_id, class
