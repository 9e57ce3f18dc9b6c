-- The triggers that a query is about. A name finds a stored trigger by any spelling or lemma. One that
-- finds none gets a negative id, and is counted on demand.
--
-- Grain: one row per trigger
-- Takes: corpus_id, names (an empty list takes every stored trigger of these kinds), kinds
with stored as (
    select *
    from stored_triggers
    where corpus_id = {{ corpus_id }}
),

typed as (
    select
        unnest({{ names }}::varchar[]) as name,
        generate_subscripts({{ names }}::varchar[], 1) as place
),

found as (
    select
        typed.name,
        typed.place,
        arg_max(stored.trigger_id, (stored.trigger = typed.name, stored.uses, stored.trigger)) as trigger_id
    from typed
    left join stored on list_contains([stored.trigger] || stored.spellings || stored.lemmas, typed.name)
    group by all
)

select
    coalesce(trigger_id, -place)::integer as trigger_id,
    coalesce(stored.trigger, found.name) as trigger,
    coalesce(stored.spellings, [found.name]) as spellings,
    coalesce(stored.lemmas[1], found.name) as lemma,
    coalesce(stored.uses, 0) as stored_count,
    min(place) as place
from found
left join stored using (trigger_id)
group by all
union all
select
    trigger_id,
    trigger,
    spellings,
    lemmas[1] as lemma,
    uses as stored_count,
    row_number() over (order by uses desc, trigger) as place
from stored
where len({{ names }}::varchar[]) = 0 and list_contains({{ kinds }}, kind)
