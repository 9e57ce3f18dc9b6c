-- Each system's errors, the commonest first. `times` is how often it makes the very same one.
--
-- Grain:  one row per system and error; with `each` false, only the first of those that are the same
-- Reads:  gold_spans, judged
-- Params: corpus_id, systems, classes, error_kinds, each, top (per system; 0 for all)
with mistakes as (
    {{ subquery("entities/mistakes") }}
),

in_text as (
    select
        mistakes.*,
        document,
        text as sentence,
        text[gold_start + 1:gold_stop] as gold,
        text[predicted_start + 1:predicted_stop] as predicted
    from mistakes
    inner join stored_sentences using (sentence_id)
    inner join stored_documents using (corpus_id, document_id)
    where
        corpus_id = {{ bind("corpus_id") }}
        and (len({{ bind("classes") }}) = 0 or list_has_any({{ bind("classes") }}, [gold_class, predicted_class, 'ALL']))
        and list_contains({{ bind("error_kinds") }}, kind)
),

counted as (
    select
        *,
        count(*) over alike as times,
        min(sentence_id) over alike as first_sentence_id
    from in_text
    window alike as (partition by system, kind, gold, gold_class, predicted, predicted_class)
    qualify {{ bind("each") }} or row_number() over (alike order by sentence_id, gold_start, predicted_start) = 1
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
where {{ bind("top") }} = 0 or rank <= {{ bind("top") }}
order by list_position({{ bind("systems") }}, system), rank
