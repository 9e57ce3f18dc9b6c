-- One corpus's uses under the names that results show.
--
-- Grain: one row per use
-- Takes: corpus_id, uses, triggers, labels, by_form, has_quotations
{% from "macros/quotations.jinja" import in_quote %}
select
    {{ corpus_id }} as corpus_id,
    triggers.spellings[uses.spelling] as form,
    {{ "form" if by_form else "labels.trigger" }} as trigger,
    labels.place,
    labels.trigger as merged_trigger,
    {{ in_quote(corpus_id, has_quotations) }} as in_quote,
    uses.* exclude (trigger_id, spelling)
from {{ uses }} as uses
inner join {{ triggers }} as triggers using (trigger_id)
inner join {{ labels }} as labels using (lemma)
