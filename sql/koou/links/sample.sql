-- The uses on which attraction is judged: about 500 of each trigger in each part, or all if there are fewer.
-- A part is a corpus, or a group of the selected uses within one.
--
-- Grain: one row per part and use in its sample
-- Takes: uses (with `grouped`), is_group
{% from "macros/scopes.jinja" import use_key %}
{% set most_uses = 500 %}
with sizes as (
    select
        merged_trigger,
        corpus_id,
        grouped,
        count(*) as size
    from {{ uses }}
    group by all
)

select
    {{ use_key() }},
    {{ "sizes.grouped::varchar" if is_group else "''" }} as part
from {{ uses }} as uses
inner join sizes using (merged_trigger, corpus_id)
-- Knuth's multiplicative hash is the same in every version of DuckDB.
where
    uses.grouped is not distinct from sizes.grouped
    and sentence_id * 2654435761 % 4294967296 / 4294967296 * size < {{ most_uses }}
