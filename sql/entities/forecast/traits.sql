-- What may set a class apart, each on a scale where 0.1 is a small difference. `direction` is 1 if more is harder.
--
-- Grain: one row per corpus, class and trait that has a value
-- Takes: forecast, indices (with counts), evidence
select
    corpus_id,
    class,
    mentions,
    difficulty,
    unnest(
        [
            { 'trait': 'examples', 'value': examples::double, 'scaled': log10(1 + examples) / 3, 'direction': -1 },
            { 'trait': 'length', 'value': fw_total / fe_total, 'scaled': log10(fw_total / fe_total), 'direction': 1 },
            { 'trait': 'unseen_words', 'value': e.unseen_words, 'scaled': e.unseen_words, 'direction': 1 },
            { 'trait': 'consistency', 'value': e.consistency, 'scaled': e.consistency, 'direction': -1 },
            { 'trait': 'fe', 'value': fe, 'scaled': fe, 'direction': 1 },
            { 'trait': 'ci', 'value': ci, 'scaled': ci, 'direction': -1 },
            { 'trait': 'cwi_pre', 'value': cwi_pre, 'scaled': cwi_pre, 'direction': -1 },
            { 'trait': 'cwi_fol', 'value': cwi_fol, 'scaled': cwi_fol, 'direction': -1 }
        ],
        recursive := true
    )
from {{ forecast }}
inner join {{ indices }} using (corpus, class, mentions)
inner join {{ evidence }} as e using (corpus_id, class, mentions)
where class <> 'ALL'
