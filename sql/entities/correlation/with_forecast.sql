-- The indices, the forecast, and the baseline that it must beat: the log of the training mentions.
--
-- Grain: one row per corpus and class
-- Takes: indices, forecast
select
    indices.*,
    difficulty,
    probe_f1,
    ln(1 + examples) as log_examples
from {{ indices }} as indices
inner join {{ forecast }} using (corpus, class)
