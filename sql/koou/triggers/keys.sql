-- Grain: one row per search hit's key
-- Takes: corpus_id
select *
from stored_mentions
where corpus_id = {{ corpus_id }} and class in ('{{ KEY }}', '{{ CUT_OFF_KEY }}')
