-- The cells of the asked triggers, counted now by the templates that a load uses.
-- With the stored totals, only the triggers' own sentences are read.
--
-- Grain:  one row per trigger and response
-- Reads:  asked; selected_sentences, if there is a selection
-- Params: corpus_id, min_count; structure: by_form, has_phrases, has_selection, has_stored_totals
{% from "macros/words.jinja" import response_key %}
with vocabulary as materialized (
    {{ subquery("corpus/rows_of", table="stored_word_types", columns=["word_id", "surface", "surface_id", "in_response"]) }}
),

all_uses as (
    {% if by_form %}
    with merged as (
        {{ subquery("koou/uses", asked="(select merged_id as trigger_id from asked)") }}
    )

    select merged.* replace (asked.trigger_id as trigger_id)
    from merged
    inner join asked on merged.trigger_id = asked.merged_id and merged.spelling = asked.spelling
    {% else %}
    {{ subquery("koou/uses") }}
    {% endif %}
),

uses as (
    select *
    from all_uses
    {% if has_selection %}
    semi join selected_sentences using (sentence_id)
    {% endif %}
),

first_uses as materialized (
    {{ subquery("koou/first_uses") }}
),

sentence_words as (
    select
        sentence_id,
        word_ids
    from stored_sentences
    {% if has_stored_totals %}
    semi join first_uses using (sentence_id)
    {% elif has_selection %}
    semi join selected_sentences using (sentence_id)
    {% endif %}
    where corpus_id = {{ bind("corpus_id") }}
),

counted_sentences as (
    {{ subquery("koou/with_triggers") }}
),

windows as materialized (
    {{ subquery("koou/windows") }}
),

trigger_windows as materialized (
    select *
    from windows
    where triggers is not null
),

{% for length in range(1, 6) %}
totals_{{ length }} as (
    {% if has_stored_totals %}
    select {{ response_key(5) }}, sentences
    from stored_responses
    semi join trigger_windows using ({{ response_key(length) }})
    where corpus_id = {{ bind("corpus_id") }} and w{{ length }} > 0{{ " and w%d = 0" % (length + 1) if length < 5 }}
    {% else %}
    {{ subquery("koou/response_totals", length=length, among="trigger_windows") }}
    {% endif %}
),

pairs_{{ length }} as (
    {{ subquery("koou/pair_counts", length=length, windows="trigger_windows", totals="totals_" ~ length) }}
),

{% endfor %}
pair_counts as (
    {% for length in range(1, 6) %}
    {{ "union all " if not loop.first }}from pairs_{{ length }}
    {% endfor %}
),

trigger_totals as (
    select
        trigger_id,
        count(*) as sentences
    from first_uses
    group by trigger_id
),

corpus_total as (
    {% if has_selection %}
    select count(*) as sentences
    from selected_sentences
    {% else %}
    select sum(sentences)::bigint as sentences
    from stored_documents
    where corpus_id = {{ bind("corpus_id") }}
    {% endif %}
),

cells as (
    {{ subquery("koou/cells") }}
)

from cells
