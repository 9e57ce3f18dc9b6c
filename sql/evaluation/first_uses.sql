-- Grain:     one row per evaluated trigger and sentence that has it
-- Reads:     asked, evaluated; selected_sentences, if there is a selection
-- Structure: has_selection
with uses as (
    {{ subquery("koou/uses") }}
)

select
    evaluated.trigger_id,
    uses.sentence_id,
    min(uses.first_position) as first_position,
    min(uses.last_position) as last_position
from uses
{% if has_selection %}
semi join selected_sentences using (sentence_id)
{% endif %}
inner join asked using (trigger_id)
inner join evaluated using (trigger)
group by all
