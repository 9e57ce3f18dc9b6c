-- Cuts each chosen use's sentence into the text before the trigger, the trigger, the text up to the
-- ending, the ending and the rest. With no ending, `after` is all that follows the trigger.
--
-- Grain: one row per chosen use
-- Takes: chosen, own_sentences, context (sentences on each side)
{% from "macros/ids.jinja" import shown_id %}
with words as (
    select
        corpus_id,
        sentence_id,
        unnest(word_ids) as word_id,
        generate_subscripts(word_ids, 1) as position
    from {{ own_sentences }}
),

widths as (
    select
        corpus_id,
        sentence_id,
        position,
        gap,
        gap + length(surface) as width
    from stored_word_types
    inner join words using (corpus_id, word_id)
),

offsets as (
    select
        id,
        trigger,
        sum(if(position = first_position, gap, width)) filter (where position <= first_position)::integer as key_start,
        sum(width) filter (where position <= last_position)::integer as key_stop,
        sum(if(position = ending_first, gap, width)) filter (where position <= ending_first)::integer as ending_start,
        sum(width) filter (where position <= ending_last)::integer as ending_stop
    from {{ chosen }}
    inner join widths using (corpus_id, sentence_id)
    group by id, trigger
),

wanted_neighbours as (
    select distinct
        corpus_id,
        document_id,
        sentence_id as own_id,
        unnest(range(sentence_id - {{ context }}, sentence_id + {{ context }} + 1)) as sentence_id
    from {{ chosen }}
    where {{ context }} > 0
),

contexts as (
    select
        corpus_id,
        own_id as sentence_id,
        string_agg(text, '' order by neighbours.sentence_id) filter (where neighbours.sentence_id < own_id) as earlier,
        string_agg(text, '' order by neighbours.sentence_id) filter (where neighbours.sentence_id > own_id) as later
    from stored_sentences as neighbours
    inner join wanted_neighbours using (corpus_id, document_id, sentence_id)
    group by corpus_id, own_id
)

select
    chosen.* replace ({{ shown_id("text") }} as id),
    text as sentence,
    concat(earlier, text[:key_start]) as before,
    text[key_start + 1:key_stop] as key,
    coalesce(text[key_stop + 1:ending_start], '') as between_text,
    coalesce(text[ending_start + 1:ending_stop], '') as response,
    concat(text[coalesce(ending_stop, key_stop) + 1:], later) as after
from {{ chosen }} as chosen
inner join {{ own_sentences }} using (corpus_id, sentence_id)
inner join offsets using (id, trigger)
left join contexts using (corpus_id, sentence_id)
