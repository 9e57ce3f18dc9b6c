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
{% macro is_piece(column) -%}
    {% if pieces %}{{ column }} in (select unnest({{ pieces }})){% else %}false{% endif %}
{%- endmacro %}
select
    word_id,
    concat(''{% for test in tests %}, if({{ passes(test) }}, '1', '0'){% endfor %}) as passed,
    if({{ is_piece("types.surface") }}, types.surface, '') as surface,
    if({{ is_piece("types.modern_surface") }}, types.modern_surface, '') as modern_surface
from stored_word_types as types
where
    (
        {{ is_piece("types.surface") }}
{% for test in tests %}
        or {{ passes(test) }}
{% endfor %}
        or {{ is_piece("types.modern_surface") }}
    )
    and corpus_id = {{ corpus_id }}
