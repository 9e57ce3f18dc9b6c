-- Grain: one row per word type
-- Takes: numbered_entries
with fields as (
    select
        word_id,
        string_split(entry, chr(0)) as field
    from {{ numbered_entries }}
)

select
    word_id,
    field[1] as surface,
    field[2] as lemma,
    field[3] as reading,
    field[4] as pos,
    field[5] as conjugation_type,
    field[6] as conjugation_form,
    field[7]::integer as gap,
    coalesce(field[8], field[1]) as modern_surface
from fields
