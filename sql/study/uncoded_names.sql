-- The names that spell no trigger of a coded sheet.
--
-- Reads:  identified
-- Params: triggers
select name
from unnest({{ bind("triggers") }}) as names (name)
anti join identified on names.name = identified.form
order by name
