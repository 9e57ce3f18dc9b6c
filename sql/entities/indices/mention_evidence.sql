-- What a training set tells about each mention. Without one the corpus stands in, less the occurrence
-- that is being judged.
--
-- inside:  the mean over its words of P(class | word), smoothed with one use's worth of its characters
-- context: the higher of P(class | word before) and P(class | word after), each over one use more
--
-- Grain: one row per mention
-- Takes: phrases, mention_words, neighbours, terms, frequencies, corpus_ids, train_id (or NULL)
with characters as (
    select
        corpus_id,
        class,
        word,
        unnest(string_split(word, '')) as item
    from {{ mention_words }}
    group by corpus_id, class, word
),

-- The counts of each item that the mentions have.
known as materialized (
    select
        own.corpus_id,
        own.class,
        own.kind,
        own.item,
        coalesce(t.adjacent_count, 0) - ({{ train_id }} is null)::integer as in_class,
        coalesce(f.corpus_count, 0) - ({{ train_id }} is null)::integer as anywhere
    from {{ terms }} as own
    left join {{ terms }} as t
        on coalesce({{ train_id }}, own.corpus_id) = t.corpus_id and own.class = t.class and own.kind = t.kind and own.item = t.item
    left join {{ frequencies }} as f on coalesce({{ train_id }}, own.corpus_id) = f.corpus_id and own.kind = f.kind and own.item = f.item
    where list_contains({{ corpus_ids }}, own.corpus_id) and own.class <> 'ALL'
),

spellings as (
    select
        corpus_id,
        class,
        word,
        avg(in_class / greatest(anywhere, 1)) as by_characters
    from characters
    inner join known using (corpus_id, class, item)
    where kind = 'character'
    group by corpus_id, class, word
),

by_words as (
    select
        mention_id,
        count(*) as words,
        count(*) filter (where anywhere = 0) as unseen_words,
        avg(in_class / greatest(anywhere, 1)) as consistency,
        avg((in_class + by_characters) / (anywhere + 1)) as inside
    from {{ mention_words }}
    inner join spellings using (corpus_id, class, word)
    inner join known using (corpus_id, class)
    where kind = 'word' and item = word
    group by mention_id
),

by_context as (
    select
        mention_id,
        max(in_class / (anywhere + 1)) as context
    from {{ neighbours }}
    inner join known using (corpus_id, class, kind, item)
    where nth = 1
    group by mention_id
)

select
    corpus_id,
    mention_id,
    class,
    in_class = 0 as is_unseen,
    words,
    unseen_words,
    consistency,
    inside,
    coalesce(context, 0) as context
from {{ phrases }}
inner join known using (corpus_id, class)
inner join by_words using (mention_id)
left join by_context using (mention_id)
where kind = 'mention' and item = phrase
