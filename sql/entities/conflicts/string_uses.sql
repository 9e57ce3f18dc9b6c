-- Every use of a string that is a mention somewhere in the corpus. A use as whole words that touches
-- no mention and no OPTIONAL span has the class O.
--
-- Grain: one row per use
-- Takes: spans, words, phrases, matches
with located as (
    select
        m.*,
        first_word.start_offset as first_offset,
        last_word.start_offset as last_offset
    from {{ matches }} as m
    inner join {{ words }} as first_word
        on m.corpus_id = first_word.corpus_id and m.sentence_id = first_word.sentence_id and m.first_position = first_word.position
    inner join {{ words }} as last_word
        on m.corpus_id = last_word.corpus_id and m.sentence_id = last_word.sentence_id and m.last_position = last_word.position
)

select
    corpus_id,
    sentence_id,
    phrase,
    class,
    text
from {{ phrases }}
inner join {{ spans }} using (corpus_id, sentence_id, mention_id, class)
union all
select
    corpus_id,
    sentence_id,
    phrase,
    'O' as class,
    null as text
from located
anti join stored_mentions as m
    on
        located.corpus_id = m.corpus_id
        and located.sentence_id = m.sentence_id
        and located.first_offset < m.stop_offset
        and located.last_offset >= m.start_offset
