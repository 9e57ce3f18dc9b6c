-- How sure the probe may be of each word whose tag it disputes. `support` is the corpus's own vote: of the word's
-- uses in either class, the share in the probe's, with half a use added to each. A class of '' is no mention.
--
-- Grain: one row per disputed word
-- Takes: disputes (sentence_id, start_offset, word, gold_class, probe_class, margin), pieces, spans
with uses as (
    select
        piece as word,
        coalesce(class, '') as class,
        count(*) as uses
    from {{ pieces }} as p
    left join {{ spans }} as s on p.sentence_id = s.sentence_id and p.start_offset >= s.start_offset and p.start_offset < s.stop_offset
    group by all
)

select
    sentence_id,
    start_offset,
    margin,
    (coalesce(probes.uses, 0) + 0.5) / (coalesce(probes.uses, 0) + coalesce(golds.uses, 0) + 1) as support
from {{ disputes }} as d
left join uses as probes on d.word = probes.word and d.probe_class = probes.class
left join uses as golds on d.word = golds.word and d.gold_class = golds.class
