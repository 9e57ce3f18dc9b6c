-- Words as the indices see them, with a whole number as the one word #. A number never runs across a mention's edge.
--
-- Grain: one row per word
-- Takes: pieces, mask_numbers
{% set numeral = "[\\p{Nd}〇一二三四五六七八九十百千万億兆]+" %}
{% set separator = "[,.，．・]" %}
with classified as (
    select
        *,
        {{ mask_numbers }} and regexp_full_match(piece, '{{ numeral }}({{ separator }}{{ numeral }})*') as is_numeral,
        regexp_full_match(piece, '{{ separator }}') as is_separator
    from {{ pieces }}
),

beside_numerals as (
    select
        *,
        not starts_at_edge and lag(is_numeral and not stops_at_edge, 1, false) over in_sentence as follows_numeral,
        not stops_at_edge and lead(is_numeral and not starts_at_edge, 1, false) over in_sentence as precedes_numeral,
        not starts_at_edge
        and lag(is_separator and not starts_at_edge and not stops_at_edge, 1, false) over in_sentence
        and lag(is_numeral and not stops_at_edge, 2, false) over in_sentence as follows_separated_numeral
    from classified
    window in_sentence as (partition by corpus_id, sentence_id order by start_offset)
)

select
    corpus_id,
    sentence_id,
    start_offset,
    (row_number() over (partition by corpus_id, sentence_id order by start_offset))::integer as position,
    case
        when is_numeral then '#'
        when {{ mask_numbers }} then regexp_replace(piece, '\p{Nd}+({{ separator }}\p{Nd}+)*', '#', 'g')
        else piece
    end as word
from beside_numerals
where
    not (is_numeral and (follows_numeral or follows_separated_numeral))
    and not (is_separator and follows_numeral and precedes_numeral)
