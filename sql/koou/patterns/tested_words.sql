-- Tries a pattern's tests on the vocabulary. A word's surfaces are kept only if they are a piece of one of its texts.
--
-- Grain: one row per word type that passes a test or is a piece; `passed` has a 1 or 0 for each test
-- Takes: corpus_id, tests (each a column, with a regex or values), pieces
{% macro passes(test) -%}
    {% if test.regex is defined -%}
        regexp_full_match({{ test.column }}, {{ literal(test.regex) }})
    {%- elif test.values -%}
        {{ test.column }} in {{ literal(test.values) }}
    {%- else -%}
        false
    {%- endif %}
{%- endmacro %}
with tested as (
    select
        word_id,
        concat(''{% for test in tests %}, if({{ passes(test) }}, '1', '0'){% endfor %}) as passed,
{% for column in ["surface", "modern_surface"] %}
        {{ "if(%s in (select unnest(%s)), %s, '')" | format(column, pieces, column) if pieces else "''" }} as {{ column }}_piece,
{% endfor %}
    from stored_word_types
    where corpus_id = {{ corpus_id }}
)

select
    word_id,
    passed,
    surface_piece as surface,
    modern_surface_piece as modern_surface
from tested
where concat(replace(passed, '0', ''), surface_piece, modern_surface_piece) <> ''
