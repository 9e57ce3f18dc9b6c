-- Grain: one row per use, whose trigger is now its spelling
-- Takes: uses, forms
select uses.* replace (forms.trigger_id as trigger_id)
from {{ uses }} as uses
inner join {{ forms }} as forms on uses.trigger_id = forms.merged_id and uses.spelling = forms.spelling
