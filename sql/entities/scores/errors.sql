-- Each system's errors, the commonest first. `times` is how often it makes the very same one.
--
-- Grain: one row per system and error; with `each` false, only the first of those that are the same
-- Takes: mistakes, corpus_id, systems, classes, kinds, each, top (per system; 0 for all)
with in_text as (
    select
        mistakes.*,
        document,
        text as sentence,
        text[gold_start + 1:gold_stop] as gold,
        text[predicted_start + 1:predicted_stop] as predicted
    from {{ mistakes }} as mistakes
    inner join stored_sentences using (sentence_id)
    inner join stored_documents using (corpus_id, document_id)
    where
        corpus_id = {{ corpus_id }}
        and (len({{ classes }}) = 0 or list_has_any({{ classes }}, [gold_class, predicted_class, 'ALL']))
        and list_contains({{ kinds }}, kind)
),

counted as (
    select
        *,
        count(*) over alike as times,
        min(sentence_id) over alike as first_sentence_id
    from in_text
    window alike as (partition by system, kind, gold, gold_class, predicted, predicted_class)
    qualify {{ each | lower }} or row_number() over (alike order by sentence_id, gold_start, predicted_start) = 1
),

ranked as (
    select
        *,
        row_number() over (
            partition by system
            order by
                times desc, first_sentence_id, gold, gold_class, predicted, predicted_class, kind, sentence_id, gold_start, predicted_start
        ) as rank
    from counted
)

select
    system,
    times,
    kind,
    gold,
    gold_class,
    predicted,
    predicted_class,
    sentence,
    document,
    sentence_id,
    gold_start,
    gold_stop,
    predicted_start,
    predicted_stop
from ranked
where {{ top }} = 0 or rank <= {{ top }}
order by list_position({{ systems }}, system), rank
