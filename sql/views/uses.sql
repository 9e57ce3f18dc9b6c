-- One row per use of a trigger, word or phrase, with the positions of its first and last word.
with asked as materialized (
    {{ subquery("koou/asked") }}
),

phrase_uses as (
    {{ subquery("koou/phrase_uses") }}
),

found as (
    {{ subquery("koou/uses") }}
)

select
    asked.trigger,
    asked.spellings[found.spelling] as form,
    found.sentence_id,
    found.first_position,
    found.last_position
from found
inner join asked using (trigger_id)
