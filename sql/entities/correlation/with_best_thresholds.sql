-- The indices, and CI under the threshold that suits a corpus's own scores best (ci_best) or
-- another corpus's (ci_tuned), as in Table 8.
--
-- Grain: one row per corpus, class and index
-- Takes: own_indices, swept_indices, sweep, tune_on (a corpus's name, or NULL)
select * from {{ own_indices }}
union all by name
select
    swept.* exclude (index, chosen),
    if(swept.corpus = sweep.corpus, 'ci_best', 'ci_tuned') as index,
    if(swept.corpus = sweep.corpus, 'on these same scores', 'on ' || sweep.corpus) as chosen
from {{ swept_indices }} as swept
inner join {{ sweep }} as sweep using (threshold)
where sweep.is_best and (sweep.corpus = swept.corpus or sweep.corpus = {{ tune_on }})
