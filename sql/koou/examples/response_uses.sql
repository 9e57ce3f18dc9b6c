-- The sentences behind a pair's cell a: the trigger's first use, and the response's first start after it.
-- Where the response's text is split into words in several ways, each a row of `measures`, one way is taken:
-- one that the word rules allow, then the one that was typed, then the commonest.
--
-- Grain: one row per sentence
-- Takes: uses, sentences, vocabulary, matches (of the response's text), response (words separated by spaces, or joined)
with first_uses as materialized (
    select *
    from {{ uses }}
    qualify row_number() over (partition by trigger, sentence_id order by first_position) = 1
),

match_words as (
    select
        matches.*,
        unnest(word_ids[first_position:last_position]) as word_id,
        unnest(range(first_position, last_position + 1)) as position
    from {{ sentences }}
    inner join {{ matches }} as matches using (sentence_id)
),

splits as (
    select
        sentence_id,
        first_position as ending_first,
        last_position as ending_last,
        string_agg(surface, ' ' order by position) as words,
        bool_and(in_response) as is_allowed
    from match_words
    inner join {{ vocabulary }} using (word_id)
    group by all
),

paired as materialized (
    select
        first_uses.*,
        splits.* exclude (sentence_id)
    from first_uses
    inner join splits on first_uses.sentence_id = splits.sentence_id and ending_first > last_position
    qualify row_number() over (partition by trigger, splits.sentence_id, words, is_allowed order by ending_first) = 1
),

best_split as (
    select
        words,
        is_allowed
    from paired
    group by words, is_allowed
    order by is_allowed desc, words = {{ response }} desc, count(*) desc, words
    limit 1
)

select
    * exclude (words, is_allowed),
    words as ending,
    null::varchar as family
from paired
inner join best_split using (words, is_allowed)
