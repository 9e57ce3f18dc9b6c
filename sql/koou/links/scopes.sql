-- What follows each use, as a string with a symbol for each word's class. It opens with ^ for the trigger, and
-- runs to a boundary or to the end of the use's quotation or sentence, where a stop is added. The words of a
-- quotation inside it become ", and words that the grammar skips become ~.
--
-- Grain: one row per use
-- Takes: corpus_id, uses, sentences, word_symbols, grammar, is_hits
{% from "macros/scopes.jinja" import cut %}
{% set most_words = 300 %}
-- The lookup is copied for every batch of rows, so it holds small numbers and not text.
with lookup as (
    select list(unicode(symbol)::smallint order by word_id) as code_of
    from {{ word_symbols }}
),

-- A step of its own: joined before this, the lookup would be copied for every use.
following as (
    select
        uses.*,
        len(word_ids) - last_position as words_left,
        word_ids[last_position + 1:last_position + {{ most_words }}] as next_ids
    from {{ sentences }}
    inner join {{ uses }} as uses using (corpus_id, sentence_id)
),

rests as (
    select
        following.* exclude (next_ids),
        concat('^', list_aggr(list_transform(next_ids, lambda id: chr(code_of[id])), 'string_agg', '')) as rest
    from following
    cross join lookup
)

select
    * exclude (rest, words_left),
    case
        -- Most have nothing to hide or cut, and a test is much quicker than a replacement.
        when not regexp_matches(rest, '\(|' || {{ grammar.hidden }} || '|' || {{ grammar.boundary }}) then split_part(rest, ')', 1)
        else regexp_replace(
            array_to_string(list_transform(
                {{ cut("regexp_extract(rest, " ~ grammar.unbracketed ~ ")", grammar.hidden) }},
                {{ lambda_of("part", "place") }}: if(place % 2 = 1, part, repeat(if(part[1] = '(', '"', '~'), length(part)))
            ), ''),
            {{ grammar.boundary }},
            {{ grammar.before_boundary }}
        )
    end || '.' as scope,
{% if is_hits %}
    length(scope) - 2 = words_left and sentence_id in (
        select sentence_id
        from stored_mentions
        where corpus_id = {{ corpus_id }} and class = '{{ CUT_OFF_KEY }}'
    ) as is_cut_off
{% else %}
    false as is_cut_off
{% endif %}
from rests
