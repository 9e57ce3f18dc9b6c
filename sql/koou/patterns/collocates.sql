-- The lemmas near a trigger, word or phrase, by log-likelihood. The cells count words: a in the windows,
-- b outside them; a + c is the windows' size. A word in two windows counts once.
--
-- Takes: corpus_id, uses, sentences, left_words, right_words
{% from "macros/measures.jinja" import cells_and_measures %}
with near as (
    select
        sentence_id,
        word_ids,
        unnest(
            range(greatest(1, first_position - {{ left_words }}), first_position)
            || range(last_position + 1, least(len(word_ids), last_position + {{ right_words }}) + 1)
        ) as position
    from {{ sentences }}
    inner join {{ uses }} using (sentence_id)
),

in_windows as (
    select distinct
        sentence_id,
        position,
        word_ids[position] as word_id
    from near
),

inside as (
    select
        word_id,
        count(*) as uses
    from in_windows
    group by word_id
),

places as (
    select unnest(word_ids) as word_id
    from {{ sentences }}
),

everywhere as (
    select
        word_id,
        count(*) as uses
    from places
    group by word_id
),

cells as (
    select
        lemma,
        split_part(pos, '-', 1) as pos1,
        coalesce(sum(inside.uses), 0)::double as a,
        sum(everywhere.uses) - a as b,
        sum(a) over () - a as c,
        sum(sum(everywhere.uses)) over () - sum(a) over () - b as d
    from everywhere
    inner join stored_word_types using (word_id)
    left join inside using (word_id)
    where corpus_id = {{ corpus_id }}
    group by lemma, pos1
)

select
    lemma,
    pos1,
    {{ cells_and_measures("cells", ["llr", "log_dice", "pmi", "t_score"]) }}
from cells
where cells.a > 0
order by llr desc, lemma, pos1
