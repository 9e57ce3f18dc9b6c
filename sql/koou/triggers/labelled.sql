-- One corpus's uses under the names that results show.
--
-- Grain: one row per use
-- Takes: corpus_id, uses, triggers, labels, by_form, has_quotations
select
    {{ corpus_id }} as corpus_id,
    triggers.spellings[uses.spelling] as form,
    {{ "form" if by_form else "labels.trigger" }} as trigger,
    labels.place,
    labels.trigger as merged_trigger,
{% if has_quotations %}
    exists(
        select 1
        from stored_quotations as quoted
        where
            quoted.corpus_id = {{ corpus_id }}
            and quoted.sentence_id = uses.sentence_id
            and uses.first_position between quoted.first_position and quoted.last_position
    ) as in_quote,
{% else %}
    null::boolean as in_quote,
{% endif %}
    uses.* exclude (trigger_id, spelling)
from {{ uses }} as uses
inner join {{ triggers }} as triggers using (trigger_id)
inner join {{ labels }} as labels using (lemma)
