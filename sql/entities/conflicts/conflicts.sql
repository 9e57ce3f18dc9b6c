-- Strings with several classes, strings labelled only sometimes, repeated sentences, and sentences
-- that the training set has too. `dissent` counts the uses that differ from the commonest labelling;
-- the most dissent comes first. `sentence_ids` has the first use of each labelling.
--
-- Grain: one row per kind and string or sentence
-- Takes: string_uses, training_uses, labelled_sentences, classes, kinds, top (per kind; 0 for all)
with unlabelled as (
    select phrase
    from {{ string_uses }}
    where class = 'O'
),

uses as (
    select
        'classes' as kind,
        phrase as spelling,
        text,
        class as labelling,
        [class] as classes,
        sentence_id
    from {{ string_uses }}
    where class <> 'O'
    union all
    select
        'classes' as kind,
        phrase as spelling,
        null as text,
        class as labelling,
        [class] as classes,
        null as sentence_id
    from {{ training_uses }}
    union all
    select
        'unlabelled' as kind,
        phrase as spelling,
        text,
        class as labelling,
        [class] as classes,
        sentence_id
    from {{ string_uses }}
    where phrase in (select phrase from unlabelled)
    union all
    select
        'repeated' as kind,
        characters as spelling,
        text,
        labels as labelling,
        classes,
        sentence_id
    from {{ labelled_sentences }}
    where is_own
    qualify count(*) over (partition by characters) > 1
    union all
    select
        'shared' as kind,
        characters as spelling,
        text,
        labels as labelling,
        classes,
        if(is_own, sentence_id, null) as sentence_id
    from {{ labelled_sentences }}
    qualify count(distinct is_own) over (partition by characters) = 2
),

labellings as (
    select
        kind,
        spelling,
        labelling,
        min(text) as text,
        any_value(classes) as classes,
        count(*) as uses,
        count(*) filter (where sentence_id is null and kind = 'classes') as in_train,
        min(sentence_id) as sentence_id
    from uses
    group by kind, spelling, labelling
),

conflicts as (
    select
        kind,
        min(text) as text,
        sum(uses)::bigint as uses,
        (sum(uses) - max(uses))::bigint as dissent,
        string_agg(
            labelling || ' ×' || uses || if(in_train > 0, ' (' || in_train || ' in train)', ''), '; ' order by uses desc, labelling
        ) as labels,
        string_agg(sentence_id, ' ' order by uses desc, labelling) as sentence_ids
    from labellings
    group by kind, spelling
    having
        (kind <> 'classes' or count(*) > 1)
        and (len({{ classes }}) = 0 or list_has_any({{ classes }}, list_append(flatten(list(classes)), 'ALL')))
)

select *
from conflicts
where list_contains({{ kinds }}, kind)
qualify {{ top }} = 0 or row_number() over (partition by kind order by dissent desc, uses desc, text) <= {{ top }}
order by list_position({{ kinds }}, kind), dissent desc, uses desc, text
