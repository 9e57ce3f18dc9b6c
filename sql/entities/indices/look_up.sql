-- The F of a system that only remembers the training set's mentions (Palmer and Day 1997), each under
-- its commonest class. A match gives way to a longer one that overlaps it, or to an earlier one as long.
--
-- Grain: one row per corpus and class, with ALL
-- Takes: phrases, matches, train_id
{% from "macros/entities.jinja" import f1 %}
with remembered as (
    select
        phrase,
        class
    from {{ phrases }}
    where corpus_id = {{ train_id }}
    group by phrase, class
    qualify row_number() over (partition by phrase order by count(*) desc, class) = 1
),

guesses as (
    select m.*
    from {{ matches }} as m
    anti join {{ matches }} as rival
        on
            m.corpus_id = rival.corpus_id
            and m.sentence_id = rival.sentence_id
            and m.first_position <= rival.last_position
            and m.last_position >= rival.first_position
            and (rival.first_position - rival.last_position, rival.first_position) < (m.first_position - m.last_position, m.first_position)
),

compared as (
    select
        corpus_id,
        unnest([class, 'ALL']) as class,
        phrases.mention_id is not null as is_gold,
        predicted.phrase is not null as is_predicted
    from (select * from guesses inner join remembered using (phrase)) as predicted
    full join {{ phrases }} as phrases using (corpus_id, sentence_id, first_position, last_position, class)
)

select
    corpus_id,
    class,
    {{ f1("count_if(is_gold and is_predicted)", "count_if(is_gold)", "count_if(is_predicted)") }} as lookup_f1
from compared
group by corpus_id, class
