-- CI and CWI: the sum of a class's terms for characters, or for context words, that reach a threshold.
--
-- Grain: one row per corpus and class that has any term
-- Takes: terms, kind, threshold
{% from "macros/entities.jinja" import terms_from %}
select
    corpus_id,
    class,
    {{ terms_from(threshold) }} as concentration
from {{ terms }}
where kind = {{ kind }}
group by corpus_id, class
