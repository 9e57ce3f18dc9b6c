-- What each use can reach, as a string of word classes: up to the end of its quotation or sentence,
-- or to a clause boundary. A stop is added, so that every scope ends alike.
--
-- Grain: one row per use
-- Takes: uses, sentences, word_symbols, scope_pattern
with lookup as (
    select list(symbol order by word_id) as symbol_of
    from {{ word_symbols }}
),

strings as (
    select
        sentence_id,
        document_id,
        array_to_string(list_select(symbol_of, word_ids), '') as symbols
    from {{ sentences }}
    cross join lookup
)

select
    uses.*,
    document_id,
    sentence_id * 65536 + first_position as place,
    regexp_extract(symbols[last_position + 1:], {{ scope_pattern }}) || '.' as scope,
    last_position + length(scope) > length(symbols) as reaches_end
from strings
inner join {{ uses }} as uses using (sentence_id)
