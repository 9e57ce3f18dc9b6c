-- Why no measure can rank a correct pair. Where the text is split into words in several ways, the reason
-- is that of the way that comes nearest to being ranked.
--
-- Grain: one row per pair, in the order of the gold tables
-- Takes: corpus_id, missing, evaluated_uses (the first in each sentence), gold_rows, min_count, limit (NULL for all),
--        is_subcorpus
with explained as materialized (
    select *
    from {{ missing }}
    order by place
    limit {{ limit }}
),

first_uses as materialized (
    select *
    from {{ evaluated_uses }}
    semi join explained using (trigger_id)
),

own_sentences as materialized (
    select
        trigger_id,
        sentence_id,
        last_position as trigger_end,
        word_ids
    from stored_sentences
    inner join first_uses using (sentence_id)
    where corpus_id = {{ corpus_id }}
),

lookup as (
    select list(surface order by word_id) as surface_of
    from stored_word_types
    where corpus_id = {{ corpus_id }}
),

-- Joining the words is quicker than reading the stored texts. It is materialized, with no other join,
-- because a join would copy the whole lookup into each row.
tails as materialized (
    select
        trigger_id,
        sentence_id,
        word_ids[trigger_end + 1:] as tail_ids,
        array_to_string(list_select(surface_of, tail_ids), '') as tail
    from own_sentences
    cross join lookup
),

-- Few sentences have the text at all, and only those are taken apart.
candidates as materialized (
    select
        tails.*,
        response
    from tails
    inner join explained using (trigger_id)
    where contains(tail, response)
),

places as (
    select
        * exclude (tail_ids),
        unnest(tail_ids) as word_id,
        generate_subscripts(tail_ids, 1) as position
    from candidates
),

-- A word's characters are [start, stop) of `tail`.
later_words as materialized (
    select
        places.*,
        surface,
        pos,
        in_response,
        sum(length(surface)) over (partition by trigger_id, response, sentence_id order by position)::integer as stop,
        stop - length(surface) as start
    from places
    inner join stored_word_types using (word_id)
    where corpus_id = {{ corpus_id }}
),

starts as (
    select
        trigger_id,
        response,
        sentence_id,
        start as match_start,
        start + length(response) as match_stop
    from later_words
    where tail[start + 1:start + length(response)] = response
),

as_words as (
    select
        trigger_id,
        response,
        sentence_id,
        string_agg(surface, ' ' order by position) as words,
        count(*) as length,
        arg_min(surface || ' (' || pos || ')', position) filter (where not in_response) as barred_word
    from starts
    inner join later_words using (trigger_id, response, sentence_id)
    where start >= match_start and stop <= match_stop
    group by trigger_id, response, sentence_id, match_stop
    having max(stop) = match_stop
),

splits as (
    select
        trigger_id,
        response,
        words,
        length,
        barred_word,
        count(distinct sentence_id) as sentences
    from as_words
    group by all
),

nearest as (
    select *
    from splits
    qualify row_number() over (
        partition by trigger_id, response
        order by barred_word is not null or length > 5, sentences desc, words, barred_word
    ) = 1
),

inside_words as (
    select distinct
        trigger_id,
        response,
        true as is_in_text
    from candidates
)

select
    explained.trigger,
    explained.response,
    case
        when trigger_id is null then 'the trigger is not in the {{ "subcorpus" if is_subcorpus else "corpus" }}'
        when is_in_text is null then 'it never follows the trigger'
        when words is null then 'it starts or ends inside a word'
        when barred_word is not null then 'the word rules leave out ' || barred_word
        when length > 5 then 'it has ' || length || ' words, and a response at most 5'
        else 'it follows the trigger in ' || sentences || ' of the ' || {{ min_count }} || ' sentences that --min-count asks for'
    end as reason,
    words,
    coalesce(sentences, 0) as sentences,
    gold_rows.file,
    gold_rows.line
from explained
left join inside_words using (trigger_id, response)
left join nearest using (trigger_id, response)
inner join {{ gold_rows }} as gold_rows using (place)
order by place
