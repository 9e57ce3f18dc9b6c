-- Grain:     one row per evaluated trigger and sentence that has it
-- Reads:     asked, evaluated; selected_sentences, if there is a selection
-- Structure: has_selection
with asked_uses as (
    {{ subquery("koou/uses") }}
),

uses as (
    select asked_uses.* replace (evaluated.trigger_id as trigger_id)
    from asked_uses
    {% if has_selection %}
    semi join selected_sentences using (sentence_id)
    {% endif %}
    inner join asked using (trigger_id)
    inner join evaluated using (trigger)
),

first_uses as (
    {{ subquery("koou/first_uses") }}
)

from first_uses
