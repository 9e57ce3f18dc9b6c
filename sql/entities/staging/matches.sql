-- Every run of whole words that spells an entry of a lexicon.
--
-- Grain: one row per run
-- Takes: words, lexicon
with openings as (
    select distinct
        corpus_id,
        first_word as word,
        length
    from {{ lexicon }}
),

word_lists as (
    select
        corpus_id,
        sentence_id,
        list(word order by position) as sentence
    from {{ words }}
    where corpus_id in (select corpus_id from {{ lexicon }})
    group by corpus_id, sentence_id
),

candidates as (
    select
        corpus_id,
        sentence_id,
        position as first_position,
        position + length - 1 as last_position,
        array_to_string(sentence[position:position + length - 1], '') as phrase
    from {{ words }}
    inner join openings using (corpus_id, word)
    inner join word_lists using (corpus_id, sentence_id)
    where position + length - 1 <= len(sentence)
)

select *
from candidates
semi join {{ lexicon }} using (corpus_id, phrase)
