-- Grain: one row per tested word type, with its symbol, and whether sentences are narrowed by it
-- Takes: tested, kinds
select
    word_id,
    symbol,
    is_rarest
from {{ tested }}
inner join {{ kinds }} using (passed, surface, modern_surface)
