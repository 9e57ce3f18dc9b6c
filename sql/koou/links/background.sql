-- Sentences that show which endings come by chance: an even spread, each as a use of the trigger '' at its first word.
-- Those with an adverb stay, since they are the long ones. But an adverb that fills the corpus, as in a file of hits,
-- would make its own endings chance.
--
-- Takes: corpus_id
with size as (
    select max(first_sentence_id + sentences) - 1 as last_id
    from stored_documents
    where corpus_id = {{ corpus_id }}
),

spread as (
    select unnest(range(1, last_id + 1, 1 + last_id // 6000)) as sentence_id
    from size
),

adverb_uses as (
    select sentence_id
    from stored_uses
    semi join spread using (sentence_id)
    where
        corpus_id = {{ corpus_id }}
        and trigger_id in (
            select trigger_id
            from stored_triggers
            where corpus_id = {{ corpus_id }} and kind = 'adverb' and sentences > 0.05 * (select last_id from size)
        )
)

select
    {{ corpus_id }} as corpus_id,
    '' as merged_trigger,
    sentence_id,
    1 as first_position,
    1 as last_position
from spread
anti join adverb_uses using (sentence_id)
