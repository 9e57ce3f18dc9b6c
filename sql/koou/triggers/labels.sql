-- One name for a trigger in every corpus of a query: its name in the first that has it.
--
-- Grain: one row per trigger
-- Takes: triggers (a relation per corpus)
with in_any_corpus as (
{% for of_corpus in triggers %}
    {{ "union all " if not loop.first }}select
        lemma,
        trigger,
        spellings,
        place,
        {{ loop.index }} as turn
    from {{ of_corpus }}
{% endfor %}
)

select
    lemma,
    trigger,
    spellings,
    place
from in_any_corpus
qualify turn = min(turn) over (partition by lemma)
