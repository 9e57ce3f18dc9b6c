-- The uses of triggers: words by the word rules, and phrases by the phrase table. Of two that overlap,
-- the longer wins, then the phrase, then the earlier. A phrase with no trigger only rules others out.
--
-- Grain: one row per use
-- Takes: marked_words, phrase_matches, spellings (of the phrases), sentences, vocabulary
{% from "macros/words.jinja" import is_among, is_under %}
with phrase_uses as materialized (
    select
        sentence_id,
        first_position,
        last_position,
        written as spelling,
        modern as modern_spelling,
        min(spellings.lemma) as lemma
    from {{ phrase_matches }}
    inner join {{ spellings }} as spellings using (spelling)
    left join {{ vocabulary }} as previous on previous_word_id = previous.word_id
    left join {{ vocabulary }} as following on next_word_id = following.word_id
    where
    {% for word, choices in [("previous", "unless_after"), ("following", "unless_before")] %}
        {{ "and " if not loop.first }}({{ choices }} = '' or {{ word }}.word_id is null or not (
            {{ is_among(word ~ ".surface", choices) }} or {{ is_among(word ~ ".modern_surface", choices) }}
            or {{ is_under(word ~ ".pos", choices) }}
        ))
    {% endfor %}
    group by all
),

candidates as (
    select
        sentence_id,
        position as first_position,
        position as last_position,
        surface as spelling,
        modern_surface as modern_spelling,
        lemma,
        trigger_kind as kind,
        false as is_phrase
    from {{ marked_words }}
    inner join {{ vocabulary }} using (word_id)
    where trigger_kind is not null and not is_repeat
    union all by name
    select
        *,
        'adverb' as kind,
        true as is_phrase
    from phrase_uses
    where lemma <> '' and sentence_id not in (select sentence_id from {{ sentences }} where is_repeat)
)

select this.* exclude (is_phrase)
from candidates as this
anti join phrase_uses as rival
    on
        this.sentence_id = rival.sentence_id
        and this.last_position >= rival.first_position
        and this.first_position <= rival.last_position
        and (this.last_position - this.first_position, this.is_phrase, -this.first_position)
        < (rival.last_position - rival.first_position, true, -rival.first_position)
