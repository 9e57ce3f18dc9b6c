-- One name for a trigger in every corpus of a query: its name in the one that uses it most.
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
        stored_count,
        {{ loop.index }} as turn
    from {{ of_corpus }}
{% endfor %}
)

select
    lemma,
    arg_min(trigger, (-stored_count, turn)) over (partition by lemma) as trigger,
    arg_min(spellings, (-stored_count, turn)) over (partition by lemma) as spellings,
    place
from in_any_corpus
qualify turn = min(turn) over (partition by lemma)
