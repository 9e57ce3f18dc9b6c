-- What stands in and around each mention. (sentence_id, place, nth) says where, so that a class
-- counts a spot once where its mentions overlap. For context, nth is the distance.
--
-- Grain:     one row per mention and item of each kind
-- Reads:     mention_words, context_words
-- Params:    window
-- Structure: kinds
with characters as (
    select
        corpus_id,
        sentence_id,
        mention_id,
        class,
        position as place,
        unnest(string_split(word, '')) as item,
        unnest(range(length(word))) as nth
    from mention_words
),

{% if "bigram" in kinds %}
bigrams as (
    select
        * exclude (item),
        item as first_character,
        item || lead(item, 1, '[EOE]') over in_mention as item,
        row_number() over in_mention = 1 as is_first
    from characters
    window in_mention as (partition by mention_id order by place, nth)
),

{% endif %}
{% if "before" in kinds or "after" in kinds %}
places as (
    select
        corpus_id,
        sentence_id,
        place,
        unnest(range(first_position, last_position + 1))::integer as position
    from context_words
),

neighbours as (
    select distinct
        corpus_id,
        sentence_id,
        mention_id,
        class,
        place,
        step
    from mention_words
    inner join places using (corpus_id, sentence_id, position)
    cross join unnest(range(-{{ bind("window") }}, {{ bind("window") }} + 1)) as steps (step)
    where step <> 0
),

{% endif %}
phrases as (
    {{ subquery("entities/phrases") }}
),

of_every_kind as (
    select
        corpus_id,
        sentence_id,
        mention_id,
        class,
        'character' as kind,
        item,
        place,
        nth
    from characters
    union all
    select
        corpus_id,
        sentence_id,
        mention_id,
        class,
        'word' as kind,
        word as item,
        position as place,
        0 as nth
    from mention_words
{% if "mention" in kinds %}
    union all
    select
        corpus_id,
        sentence_id,
        mention_id,
        class,
        'mention' as kind,
        phrase as item,
        mention_id as place,
        0 as nth
    from phrases
{% endif %}
{% if "bigram" in kinds %}
    union all
    select
        corpus_id,
        sentence_id,
        mention_id,
        class,
        'bigram' as kind,
        item,
        place,
        nth
    from bigrams
    union all
    select
        corpus_id,
        sentence_id,
        mention_id,
        class,
        'bigram' as kind,
        '[BOE]' || first_character as item,
        place,
        nth
    from bigrams
    where is_first
{% endif %}
{% if "before" in kinds or "after" in kinds %}
    union all
    select
        n.corpus_id,
        n.sentence_id,
        n.mention_id,
        n.class,
        if(n.step < 0, 'before', 'after') as kind,
        c.word as item,
        n.place,
        abs(n.step) as nth
    from neighbours as n
    inner join context_words as c on n.corpus_id = c.corpus_id and n.sentence_id = c.sentence_id and n.place + n.step = c.place
{% endif %}
)

select *
from of_every_kind
where kind in ('{{ kinds | join("', '") }}')
