-- The difficulty indices of Nobata, Sekine and Tsujii (2003), and those that go beyond them.
-- NULL where there is nothing to count. train_id may be NULL.
--
-- Grain:     one row per corpus and class; ALL comes last
-- Params:    corpus_ids, train_id, mask_numbers, window, threshold, sample
-- Structure: has_train (adds the columns that need a training set), has_counts (numerators and denominators)
{% from "macros/entities.jinja" import ci_from, up_to_terms with context %}
{% set ratios = {"fe": "mention", "fw": "word", "fc": "character", "fcw_pre": "before", "fcw_fol": "after"} %}
with {{ up_to_terms(["mention", "word", "character", "before", "after"]) }},

sums as (
    select
        corpus_id,
        class,
    {% for name, kind in ratios.items() %}
        count(*) filter (where kind = '{{ kind }}') as {{ name }}_distinct,
        coalesce(max(class_total) filter (where kind = '{{ kind }}'), 0) as {{ name }}_total,
    {% endfor %}
        {{ ci_from(0) }} as ci,
        {{ ci_from(bind("threshold")) }} as ci_cut,
        sum(score) filter (where kind = 'before') as cwi_pre,
        sum(score) filter (where kind = 'after') as cwi_fol
    from terms
    group by corpus_id, class
),

sampled as (
    {{ subquery("entities/sampled") }}
),

at_fixed_size as (
    select
        corpus_id,
        class,
    {% for name in ["fe", "fw", "fc"] %}
        max(variety) filter (where kind = '{{ ratios[name] }}') as {{ name }}_fixed{{ "," if not loop.last }}
    {% endfor %}
    from sampled
    group by corpus_id, class
),

{% if has_train %}
baseline as (
    {{ subquery("entities/look_up_baseline") }}
),

{% endif %}
forecast as (
    {{ subquery("entities/forecast") }}
)

select
    corpus,
    class,
    mentions,
{% for name in ratios %}
    {{ name }}_distinct / nullif({{ name }}_total, 0) as {{ name }},
    {% if has_counts %}
    {{ name }}_distinct,
    {{ name }}_total,
    {% endif %}
    {% if name == "fc" %}
    ci,
    ci_cut,
    {% endif %}
{% endfor %}
    cwi_pre,
    cwi_fol,
    fe_fixed,
    fw_fixed,
    fc_fixed,
{% if has_train %}
    unseen_mentions,
    unseen_words,
    consistency,
    lookup_f1,
{% endif %}
    difficulty
from forecast
inner join sums using (corpus_id, class)
left join at_fixed_size using (corpus_id, class)
{% if has_train %}
left join baseline using (corpus_id, class)
{% endif %}
inner join stored_corpora using (corpus_id)
order by corpus_id, class = 'ALL', class
