-- Writes each sentence as a string with a symbol for each word, and finds the pattern in it. The search runs
-- from the left, and goes on after each match, so no two overlap.
--
-- Grain: one row per match; label_1 and so on are the ids of each label's words
-- Takes: corpus_id, sentences, symbols, other (the symbol of any other word), regex,
--        labels (for each, a regex whose groups run up to its end, and names for them)
{% from "macros/scopes.jinja" import matches_in %}
with lookup as (
    select list(unicode(coalesce(symbol, {{ other }})) order by word_id) as code_of
    from stored_word_types
    left join {{ symbols }} using (word_id)
    where corpus_id = {{ corpus_id }}
),

strings as (
    select
        sentences.*,
        list_aggr(list_transform(word_ids, lambda id: chr(code_of[id])), 'string_agg', '') as scope
    from {{ sentences }} as sentences
    cross join lookup
),

found as (
    {{ matches_in("strings", regex) }}
)

select
    {{ corpus_id }} as corpus_id,
    document_id,
    sentence_id,
    lead + 1 as first_position,
    (lead + length(found))::integer as last_position,
{% for label in labels %}
{% set groups = "groups_" ~ loop.index %}
    regexp_extract(found, {{ literal(label.regex) }}, {{ literal(label.groups) }}) as {{ groups }},
    lead{% for name in label.groups %} + length({{ groups }}['{{ name }}']){% endfor %} as end_{{ loop.index }},
    word_ids[end_{{ loop.index }} - length({{ groups }}['{{ label.groups[-1] }}']) + 1:end_{{ loop.index }}] as label_{{ loop.index }},
{% endfor %}
    word_ids
from found
