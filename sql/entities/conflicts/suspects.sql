-- Gold labels that the probe or the systems would change, each with the change.
--
-- `votes` counts those who propose that very change. `doubt` is the probe's mean margin over the words that it
-- disputes, times the least support among them. A tagger that misses a mention, or changes both its span and
-- its class, has mostly just failed to know it: both figures then weigh half.
--
-- Grain: one row per stretch and change
-- Takes: probe_mistakes, system_mistakes (none without predictions), doubts, corpus_id, classes, top (0 for all)
{% set change = "sentence_id, kind, gold_start, gold_stop, gold_class, predicted_start, predicted_stop, predicted_class" %}
with weighed as (
    select
        m.*,
        avg(margin) * min(support) as doubt
    from {{ probe_mistakes }} as m
    left join {{ doubts }} as d
        on
            m.sentence_id = d.sentence_id
            and d.start_offset >= least(gold_start, predicted_start)
            and d.start_offset < greatest(gold_stop, predicted_stop)
    group by all
),

proposals as (
    select * from weighed
{% if system_mistakes %}
    union all by name
    select * from {{ system_mistakes }}
{% endif %}
),

changes as (
    select
        {{ change }},
        count(*) as votes,
        max(doubt) as doubt,
        if(kind in ('missed', 'both'), 0.5, 1) as weight
    from proposals
    where len({{ classes }}) = 0 or list_has_any({{ classes }}, [gold_class, predicted_class, 'ALL'])
    group by {{ change }}
)

select
    row_number() over (order by ceil(weight * votes) desc, round(weight * doubt, 9) desc nulls last, {{ change }}) as rank,
    kind,
    text[gold_start + 1:gold_stop] as gold,
    gold_class,
    text[predicted_start + 1:predicted_stop] as proposed,
    predicted_class as proposed_class,
    votes,
    doubt,
    text as sentence,
    document,
    sentence_id,
    gold_start,
    gold_stop,
    predicted_start as proposed_start,
    predicted_stop as proposed_stop
from changes
inner join stored_sentences using (sentence_id)
inner join stored_documents using (corpus_id, document_id)
where corpus_id = {{ corpus_id }}
qualify {{ top }} = 0 or rank <= {{ top }}
order by rank
