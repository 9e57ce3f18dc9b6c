-- One corpus's uses under the names that results show.
--
-- Grain:     one row per use
-- Reads:     asked, labels
-- Params:    corpus_id
-- Structure: found (the template of the uses), by_form, has_quotations
with found as (
    {{ subquery(found) }}
)

select
    {{ bind("corpus_id") }} as corpus_id,
    asked.spellings[found.spelling] as form,
    {{ "form" if by_form else "labels.trigger" }} as trigger,
    labels.place,
    labels.trigger as merged_trigger,
{% if has_quotations %}
    exists(
        select 1
        from stored_quotations as quoted
        where
            quoted.corpus_id = {{ bind("corpus_id") }}
            and quoted.sentence_id = found.sentence_id
            and found.first_position between quoted.first_position and quoted.last_position
    ) as in_quote,
{% else %}
    null::boolean as in_quote,
{% endif %}
    found.* exclude (trigger_id, spelling)
from found
inner join asked using (trigger_id)
inner join labels using (lemma)
