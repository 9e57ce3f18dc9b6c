-- The {{ "families of endings" if by_family else "endings" }} that a trigger takes, with their shares, as in `query endings`.
with links_of_target as (
    select
        *,
        1 as corpus_id,
        1 as place
    from links(target, in_corpus := in_corpus)
),

profile as (
    {{ subquery("endings/profile", items="corpus/table", table="links_of_target") }}
)

select *
from profile
order by rank
