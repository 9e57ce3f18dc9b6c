-- How well each index foretells the systems' F (Tables 6, 8, 12, 14 and 19 to 21), or the points behind that.
--
-- Grain:     one row per corpus, system and index; with `shows_points`, and per class
-- Reads:     index_values, system_scores
-- Params:    index_order, min_mentions
-- Structure: shows_points
with points as (
    {{ subquery("entities/points", values="index_values") }}
),

coefficients as (
    {{ subquery("entities/coefficients") }}
)

select *
from {{ "points" if shows_points else "coefficients" }}
order by
    corpus,
    system <> 'MEAN',
    system,
    list_position({{ bind("index_order") }}, index) nulls last,
    index{{ ", class" if shows_points }}
