-- The difficulty indices of Nobata, Sekine and Tsujii (2003), and those that go beyond them.
-- NULL where there is nothing to count.
--
-- Grain: one row per corpus and class; ALL comes last
-- Takes: fe, fw, fc, fcw_pre, fcw_fol (each a variety), ci, ci_cut, cwi_pre, cwi_fol (each a concentration),
--        sampled, evidence, look_up (none without a training set), shows_counts
{% macro counts(index) -%}
    {% if shows_counts %}
    coalesce({{ index }}.distinct_items, 0) as {{ index }}_distinct,
    coalesce({{ index }}.total, 0) as {{ index }}_total,
    {% endif %}
{%- endmacro %}
select
    corpus,
    class,
    mentions,
    fe.variety as fe, {{ counts("fe") }}
    fw.variety as fw, {{ counts("fw") }}
    fc.variety as fc, {{ counts("fc") }}
    ci.concentration as ci,
    ci_cut.concentration as ci_cut,
    fcw_pre.variety as fcw_pre, {{ counts("fcw_pre") }}
    fcw_fol.variety as fcw_fol, {{ counts("fcw_fol") }}
    cwi_pre.concentration as cwi_pre,
    cwi_fol.concentration as cwi_fol,
    fe_fixed,
    fw_fixed,
    fc_fixed,
{% if look_up %}
    unseen_mentions,
    unseen_words,
    consistency,
    lookup_f1,
{% endif %}
    opacity
from {{ evidence }}
inner join stored_corpora using (corpus_id)
left join {{ fe }} as fe using (corpus_id, class)
left join {{ fw }} as fw using (corpus_id, class)
left join {{ fc }} as fc using (corpus_id, class)
left join {{ ci }} as ci using (corpus_id, class)
left join {{ ci_cut }} as ci_cut using (corpus_id, class)
left join {{ fcw_pre }} as fcw_pre using (corpus_id, class)
left join {{ fcw_fol }} as fcw_fol using (corpus_id, class)
left join {{ cwi_pre }} as cwi_pre using (corpus_id, class)
left join {{ cwi_fol }} as cwi_fol using (corpus_id, class)
left join {{ sampled }} using (corpus_id, class)
{% if look_up %}
left join {{ look_up }} using (corpus_id, class)
{% endif %}
order by corpus_id, class = 'ALL', class
