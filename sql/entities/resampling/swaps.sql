-- The paired permutation test: each resample swaps the two systems' outputs on a random half of the units.
--
-- Grain: one row per resample, with 1 for each unit that it swaps
-- Takes: units, resamples, seed
{% from "macros/entities.jinja" import random_bits %}
with sizes as (
    select coalesce(max(unit), 0) as size
    from {{ units }}
)

select
    resample,
    list_transform(range(size), lambda nth: ({{ random_bits(seed, "resample", "nth") }} % 2)::double) as weights
from generate_series(1, {{ resamples }}) as resamples (resample)
cross join sizes
