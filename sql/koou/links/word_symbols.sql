-- Each word type's class in the grammar of endings, as one character. The first rule that it meets decides.
--
-- Grain: one row per word type
-- Takes: corpus_id, matching, word_rules
select
    {{ corpus_id }} as corpus_id,
    word_id,
    coalesce(symbol, '_') as symbol,
    nullif(shown, '') as shown
from {{ matching }}
left join {{ word_rules }} on rule_ids[1] = rule_id
