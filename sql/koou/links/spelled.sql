-- Spells out endings. The grammar can say how a first word is shown, as 命令形 for any verb's imperative.
-- `sound` is the same for に違いない and にちがいない.
--
-- Grain: one row per link
-- Takes: links, words (of their endings)
with spellings as (
    select
        corpus_id,
        ids,
        string_agg(coalesce(if(position = 1, shown, null), surface), '' order by position) as spelled,
        replace(string_agg(coalesce(if(position = 1, shown, null), nullif(reading, ''), surface), '' order by position), 'ー', '') as sound
    from {{ words }}
    group by corpus_id, ids
)

select * exclude (ids)
from {{ links }}
inner join spellings using (corpus_id, ids)
