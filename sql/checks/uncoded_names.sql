-- The names that spell no trigger of a coded sheet.
--
-- Takes: identified, names
select name
from unnest({{ names }}) as typed (name)
anti join {{ identified }} as identified on typed.name = identified.form
order by name
