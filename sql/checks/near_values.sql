-- The values of some columns of the vocabulary that are most like one that it lacks. First come the lemmas of
-- words that are written so, then the tags that have it as a level.
--
-- Takes: corpus_id, columns, value, in_parts (whether each level of a tag is a value)
with known as (
{% for column in columns %}
    {{ "union all " if not loop.first }}select
        {{ "unnest(string_split(%s, '-'))" | format(column) if in_parts and column != "lemma" else column }} as value,
        {{ "surface = " ~ value if column == "lemma" else "false" }} as is_written_so,
        word_id
    from stored_word_types
    where corpus_id = {{ corpus_id }}
{% endfor %}
)

select value
from known
where value <> ''
group by value
order by
    bool_or(is_written_so) desc,
    contains('-' || value || '-', '-' || {{ value }} || '-') desc,
    damerau_levenshtein(value, left({{ value }}, 20)) / greatest(strlen(value), strlen({{ value }})),
    min(word_id),
    value
limit 5
