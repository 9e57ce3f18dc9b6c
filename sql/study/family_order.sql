-- The families of a table, the commonest first and ∅ last.
--
-- Reads: family_counts
select family
from family_counts
group by family
order by family = '(cut off)', family = '∅', sum(uses) desc, family
