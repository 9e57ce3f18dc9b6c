-- Spells out endings. The grammar can say how a first word is shown, as 命令形 for any verb's imperative.
-- `sound` is the same for に違いない and にちがいない.
--
-- Grain: one row per row of `links` (trigger_id, place, family, first, last)
-- Takes: corpus_id, links, scopes, sentences, word_symbols, has_own_endings
with placed as (
    select
        trigger_id,
        place,
        family,
        sentence_id,
        last_position + first as ending_first,
        last_position + last as ending_last
    from {{ scopes }}
    inner join {{ links }} using (trigger_id, place)
),

with_words as materialized (
    select
        placed.* exclude (sentence_id),
        word_ids[ending_first:ending_last] as ending_ids
    from {{ sentences }}
    inner join placed using (sentence_id)
),

distinct_endings as (
    select distinct ending_ids
    from with_words
),

words as (
    select
        ending_ids,
        unnest(ending_ids) as word_id,
        generate_subscripts(ending_ids, 1) as position
    from distinct_endings
),

spellings as (
    select
        ending_ids,
    {% if has_own_endings %}
        string_agg(surface, '' order by position) as spelled,
        spelled as sound
    {% else %}
        string_agg(coalesce(if(position = 1, shown, null), surface), '' order by position) as spelled,
        replace(string_agg(coalesce(if(position = 1, shown, null), nullif(reading, ''), surface), '' order by position), 'ー', '') as sound
    {% endif %}
    from words
    inner join stored_word_types using (word_id)
    inner join {{ word_symbols }} using (word_id)
    where corpus_id = {{ corpus_id }}
    group by ending_ids
)

select * exclude (ending_ids)
from with_words
inner join spellings using (ending_ids)
