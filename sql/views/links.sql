-- One row per use of a trigger, word or phrase, with its ending and family by the shipped rules.
with asked as materialized (
    {{ subquery("koou/asked") }}
),

phrase_uses as materialized (
    {{ subquery("koou/phrase_uses") }}
),

labels as (
    {{ subquery("study/labels") }}
),

linked as materialized (
    {{ subquery("study/corpus_uses", found="endings/links") }}
),

named as (
    {{ subquery("study/named_endings", use_tables=["linked"]) }}
)

select
    trigger,
    form,
    ending,
    family,
    in_quote,
    document_id,
    sentence_id,
    first_position,
    last_position,
    ending_first,
    ending_last
from named
