-- The linked uses, kept once for every table of the report. `draw` orders them as `query examples --sample` does.
--
-- Grain:  one row per selected use
-- Params: seed; structure: uses (a template of linked uses), selection
with selected as (
    {{ subquery("study/selected", items="examples/identified") }}
)

select
    * exclude (grouped),
    md5({{ bind("seed") }} || id) as draw
from selected
