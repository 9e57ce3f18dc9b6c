-- The families of a table, the commonest first and ∅ last.
--
-- Takes: family_counts
select family
from {{ family_counts }}
group by family
order by family = '(cut off)', family = '(no predicate)', family = '∅', sum(uses) desc, family
