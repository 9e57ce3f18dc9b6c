-- Links each use of the asked triggers to one ending, or to none. docs/endings.md explains the method.
--
-- Grain:     one row per use; the ending's columns are NULL for ∅
-- Reads:     asked
-- Structure: has_own_endings, has_predicates, is_hits; spells (false leaves the ending's text out);
--            lists_candidates (true gives a row for every ending in reach instead)
with uses as (
    {{ subquery("koou/uses") }}
),

background as (
    {{ subquery("endings/background") }}
),

all_uses as materialized (
    from uses
    union all by name
    from background
),

used_sentences as materialized (
    select
        sentence_id,
        document_id,
        word_ids
    from stored_sentences
    semi join all_uses using (sentence_id)
    where corpus_id = {{ bind("corpus_id") }}
),

{% for name in ["word_symbols", "scopes", "pieces", "piece_endings"] %}
{{ name }} as materialized (
    {{ subquery("endings/" ~ name) }}
),

{% endfor %}
totals as materialized (
    select
        trigger_id,
        count(*) as uses
    from scopes
    group by trigger_id
),

reachable as materialized (
    select distinct
        trigger_id,
        place,
        family
    from pieces
    inner join piece_endings using (piece)
),

in_reach as materialized (
    select
        trigger_id,
        family,
        count(*) as uses
    from reachable
    group by trigger_id, family
),

chance as materialized (
    {{ subquery("endings/chance") }}
),

attraction as materialized (
    {{ subquery("endings/attraction") }}
),

candidates as (
    {{ subquery("endings/candidates", wanted="in_reach" if lists_candidates else "attraction") }}
),

links as (
{% if lists_candidates %}
    from candidates
{% elif has_own_endings %}
    {{ subquery("endings/listed_endings") }}
{% else %}
    {{ subquery("endings/best_candidates") }}
{% endif %}
),

endings as (
{% if spells %}
    {{ subquery("endings/spelled", links="links") }}
{% else %}
    select
        *,
        family as spelled,
        family as sound
    from links
{% endif %}
)

select
    scopes.* exclude (place, scope, reaches_end),
{% if has_predicates %}
    -- The last word that can head a predicate, up to the ending's first word or the scope's end.
    last_position + nullif(length(regexp_extract(
        array_slice(scope, 1, coalesce(ending_first - last_position, -1)), {{ bind("head_pattern") }}
    )), 0) as predicate_position,
{% endif %}
{% if is_hits %}
    reaches_end and sentence_id in (
        select sentence_id
        from stored_mentions
        where corpus_id = {{ bind("corpus_id") }} and class = '{{ CUT_OFF_KEY }}'
    ) as is_cut_off,
{% else %}
    false as is_cut_off,
{% endif %}
    endings.* exclude (trigger_id, place),
    chance.expected
from scopes
left join endings using (trigger_id, place)
left join chance using (family)
where trigger_id <> 0
