-- The first matches in the corpus's order, in the order of their key, or in a random one that depends only on the
-- seed and their ids.
--
-- Grain: one row per match
-- Takes: uses, top (0 is all), is_random, seed, is_sorted
select *
from {{ uses }}
{% if top %}
order by
{% if is_random %}
    md5({{ seed }}::varchar || id),
{% elif is_sorted %}
    key_1,
{% endif %}
    corpus_id,
    sentence_id,
    first_position
limit {{ top }}
{% endif %}
