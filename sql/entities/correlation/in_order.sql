-- How well each index foretells the systems' F (Tables 6, 8, 12, 14 and 19 to 21), or the points behind that.
--
-- Grain: one row per corpus, system and index, and for points per class
-- Takes: figures (points or coefficients), index_order
select *
from {{ figures }}
order by
    corpus,
    system <> 'MEAN',
    system,
    list_position({{ index_order }}, index) nulls last,
    index,
    columns('^class(es)?$')
