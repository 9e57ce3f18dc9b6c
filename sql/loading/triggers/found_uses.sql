-- The uses of triggers. Of two that overlap, the longer wins, then the phrase, then the earlier. A phrase with no
-- trigger only rules others out. A trigger in another sense is no use, as a phrase or as a word.
--
-- Grain: one row per use
-- Takes: candidates, other_senses, phrases, sentences
with ruled_out as (
    from {{ other_senses }}
    where rule_id in (select rule_id from {{ phrases }} where trigger <> '')
),

in_their_sense as materialized (
    select
        candidates.* exclude (rule_id, lemma),
        min(coalesce(trigger, lemma)) as lemma
    from {{ candidates }} as candidates
    left join {{ phrases }} using (rule_id)
    anti join {{ other_senses }} using (sentence_id, first_position, last_position, rule_id)
    where is_phrase
    group by all
    union all by name
    select
        candidates.* exclude (rule_id, lemma),
        coalesce(trigger, lemma) as lemma
    from {{ candidates }} as candidates
    left join {{ phrases }} using (rule_id)
    anti join ruled_out using (sentence_id, first_position, last_position)
    where not is_phrase
),

rivals as (
    from in_their_sense
    where is_phrase
)

select this.* exclude (is_phrase)
from in_their_sense as this
anti join rivals as rival
    on
        this.sentence_id = rival.sentence_id
        and this.last_position >= rival.first_position
        and this.first_position <= rival.last_position
        and (this.last_position - this.first_position, this.is_phrase, -this.first_position)
        < (rival.last_position - rival.first_position, true, -rival.first_position)
where
    not this.is_phrase
    or (this.lemma <> '' and this.sentence_id not in (select sentence_id from {{ sentences }} where is_repeat))
