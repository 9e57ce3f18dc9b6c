-- The bootstrap: each resample draws as many units as there are, with replacement.
--
-- Grain: one row per resample, with the number of times that it drew each unit
-- Takes: units, resamples, seed
{% from "macros/entities.jinja" import random_bits %}
with sizes as (
    select max(unit) as size
    from {{ units }}
),

drawn as (
    select
        resample,
        size,
        list_transform(range(size), lambda nth: {{ random_bits(seed, "resample", "nth") }} % size::ubigint) as units
    from generate_series(1, {{ resamples }}) as resamples (resample)
    cross join sizes
)

-- A histogram over fixed bins keeps the units that were never drawn.
select
    resample,
    map_values(histogram(unit::bigint, range(size)))::double[] as weights
from drawn
cross join unnest(units) as each_draw (unit)
group by resample
