-- Each word type's class in the grammar of endings, as one character. The first rule that it meets decides.
--
-- Grain:  one row per word type
-- Params: corpus_id, word_classes
{% from "macros/rows.jinja" import rows %}
with word_types as not materialized (
    {{ subquery("corpus/rows_of", table="stored_word_types", columns=["word_id", "surface", "lemma", "pos", "conjugation_form"]) }}
),

word_rules as materialized (
    select *
    from {{ rows(bind("word_classes"), {
        "tagset": "text", "rule_id": "integer", "symbol": "text", "shown": "text",
        "pos": "text", "form": "text", "lemma": "text", "surface": "text",
    }) }}
    where tagset = (select tagset from stored_corpora where corpus_id = {{ bind("corpus_id") }})
),

matching as (
    {{ subquery("koou/matching_rules") }}
)

select
    word_id,
    coalesce(symbol, '_') as symbol,
    nullif(shown, '') as shown
from matching
left join word_rules on rule_ids[1] = rule_id
