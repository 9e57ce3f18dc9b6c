-- What a training set tells about each mention. Without one the corpus stands in, less the occurrence
-- that is being judged.
--
-- inside:  the mean over its words of P(class | word), smoothed with one use's worth of its characters
-- context: the higher of P(class | word before) and P(class | word after), each over one use more
--
-- Grain: one row per mention
-- Takes: items, terms, frequencies, corpus_ids, train_id
with judged as (
    select
        *,
        coalesce({{ train_id }}, corpus_id) as teacher_id,
        ({{ train_id }} is null)::integer as itself
    from {{ items }}
    where list_contains({{ corpus_ids }}, corpus_id) and (nth = 1 or kind not in ('before', 'after'))
),

known as materialized (
    select
        j.corpus_id,
        j.mention_id,
        j.class,
        j.kind,
        j.place,
        coalesce(t.adjacent_count, 0) - j.itself as in_class,
        coalesce(f.corpus_count, 0) - j.itself as anywhere
    from judged as j
    left join {{ terms }} as t on j.teacher_id = t.corpus_id and j.class = t.class and j.kind = t.kind and j.item = t.item
    left join {{ frequencies }} as f on j.teacher_id = f.corpus_id and j.kind = f.kind and j.item = f.item
),

spellings as (
    select
        mention_id,
        place,
        avg(in_class / greatest(anywhere, 1)) as by_characters
    from known
    where kind = 'character'
    group by mention_id, place
)

select
    corpus_id,
    mention_id,
    class,
    bool_or(kind = 'mention' and in_class = 0) as is_unseen,
    count(*) filter (where kind = 'word') as words,
    count(*) filter (where kind = 'word' and anywhere = 0) as unseen_words,
    avg(in_class / greatest(anywhere, 1)) filter (where kind = 'word') as consistency,
    avg((in_class + by_characters) / (anywhere + 1)) filter (where kind = 'word') as inside,
    coalesce(max(in_class / (anywhere + 1)) filter (where kind in ('before', 'after')), 0) as context
from known
left join spellings using (mention_id, place)
group by corpus_id, mention_id, class
