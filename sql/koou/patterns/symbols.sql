-- Grain: one row per tested word type, with its symbol, and whether sentences are narrowed by it
-- Takes: tested, word_kinds
select
    word_id,
    symbol,
    is_rarest
from {{ tested }}
inner join {{ word_kinds }} using (passed, surface, modern_surface)
