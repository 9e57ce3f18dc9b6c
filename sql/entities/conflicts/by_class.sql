-- The share of each class's mentions that each kind of conflict touches.
--
-- Grain: one row per class; ALL comes last
-- Takes: string_uses, training_uses, labelled_sentences, classes, train_id (or NULL)
with uses as (
    select
        *,
        true as is_own
    from {{ string_uses }}
    union all by name
    select * from {{ training_uses }}
),

strings as (
    select
        class as own_class,
        count(distinct nullif(class, 'O')) over alike > 1 as has_classes,
        bool_or(class = 'O') over alike as is_unlabelled
    from uses
    window alike as (partition by phrase)
    qualify class <> 'O' and is_own
),

sentences_alike as (
    select
        classes,
        count(*) filter (where is_own) over alike > 1 as is_repeated,
        bool_or(not is_own) over alike as is_shared
    from {{ labelled_sentences }}
    window alike as (partition by characters)
    qualify is_own
),

marks as (
    select * from strings
    union all by name
    select
        unnest(classes) as own_class,
        is_repeated,
        is_shared
    from sentences_alike
),

with_all as (
    select
        *,
        unnest([own_class, 'ALL']) as class
    from marks
)

select
    class,
    count(has_classes) as mentions,
    avg(has_classes::integer) as classes,
    avg(is_unlabelled::integer) as unlabelled,
    avg(is_repeated::integer) as repeated,
    if({{ train_id }} is null, null, avg(is_shared::integer)) as shared
from with_all
where len({{ classes }}) = 0 or list_contains({{ classes }}, class)
group by class
order by class = 'ALL', class
