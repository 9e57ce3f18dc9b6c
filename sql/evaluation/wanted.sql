-- The triggers in question: those named, or else all that were asked for. Only one that the corpus
-- uses can be evaluated.
--
-- Grain:  one row per trigger
-- Reads:  asked, verdicts; selected_sentences, if there is a selection
-- Params: named (how many of the first places were named; 0 takes all); structure: has_selection
with uses as (
    {{ subquery("koou/uses") }}
),

used as (
    select distinct trigger_id
    from uses
    {% if has_selection %}
    semi join selected_sentences using (sentence_id)
    {% endif %}
)

select
    trigger_id,
    trigger,
    place,
    trigger_id in (select trigger_id from used) as is_used,
    trigger in (select trigger from verdicts) as is_judged
from asked
where {{ bind("named") }} = 0 or place <= {{ bind("named") }}
order by place
