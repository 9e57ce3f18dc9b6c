-- difficulty = 1 - (the probe's F + n / (n + 30)) / 2, for a class with n training mentions.
-- The second term steadies rare classes, whose F is largely luck, and fades for common ones.
--
-- Grain: one row per corpus and class, with ALL
-- Takes: probe_results, sizes (of the classes in the corpora and their training set), train (its name, or NULL)
{% set half_way = 30 %}
select
    results.*,
    own.corpus,
    own.mentions,
    coalesce(teacher.mentions, 0) as examples,
    1 - (probe_f1 + examples / (examples + {{ half_way }})) / 2 as difficulty
from {{ probe_results }} as results
inner join stored_corpora as corpora using (corpus_id)
inner join {{ sizes }} as own on corpora.corpus = own.corpus and results.class = own.class
left join {{ sizes }} as teacher on coalesce({{ train }}, own.corpus) = teacher.corpus and results.class = teacher.class
