-- The triggers that a query is about. A name finds a stored trigger by any spelling or lemma. One that
-- finds none gets a negative id, and is counted on demand.
--
-- Grain:  one row per trigger
-- Params: corpus_id, triggers (names; an empty list asks for every stored trigger of these `kinds`)
with stored as (
    select *
    from stored_triggers
    where corpus_id = {{ bind("corpus_id") }}
),

names as (
    select
        unnest({{ bind("triggers") }}::varchar[]) as name,
        generate_subscripts({{ bind("triggers") }}::varchar[], 1) as place
),

found as (
    select
        names.name,
        names.place,
        arg_max(stored.trigger_id, (stored.trigger = names.name, stored.uses, stored.trigger)) as trigger_id
    from names
    left join stored on list_contains(stored.spellings || stored.lemmas, names.name)
    group by all
)

select
    coalesce(trigger_id, -place)::integer as trigger_id,
    coalesce(stored.trigger, found.name) as trigger,
    coalesce(stored.spellings, [found.name]) as spellings,
    coalesce(stored.lemmas[1], found.name) as lemma,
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
    row_number() over (order by uses desc, trigger) as place
from stored
where len({{ bind("triggers") }}::varchar[]) = 0 and list_contains({{ bind("kinds") }}, kind)
