-- The linked uses, kept once for every table of the report. `draw` orders them as `query examples --sample` does.
--
-- Grain: one row per selected use
-- Takes: selected, seed
select
    * exclude (grouped),
    md5({{ seed }} || id) as draw
from {{ selected }}
