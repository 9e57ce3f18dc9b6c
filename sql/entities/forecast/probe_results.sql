-- How the probe did. `cost` is the micro F that it would win by making no error in the class.
-- `rival` is the class that it most often says instead.
--
-- Grain: one row per class of one corpus, with ALL
-- Takes: figures, mistakes, corpus_id
{% from "macros/entities.jinja" import f1 %}
with probe as (
    select *
    from {{ figures }}
    where gold > 0
),

rivals as (
    select
        gold_class as class,
        predicted_class as rival,
        count(*) as confusions
    from {{ mistakes }}
    where kind in ('class', 'both')
    group by gold_class, predicted_class
    qualify row_number() over (partition by gold_class order by count(*) desc, predicted_class) = 1
)

select
    {{ corpus_id }} as corpus_id,
    own.class,
    own.f1 as probe_f1,
    {{ f1("(micro.correct - own.correct + own.gold)", "micro.gold", "micro.predicted - own.predicted + own.gold") }} - micro.f1 as cost,
    rival,
    least(coalesce(confusions, 0) / own.gold, 1) as rival_share
from probe as own
inner join probe as micro on micro.class = 'ALL'
left join rivals on own.class = rivals.class
