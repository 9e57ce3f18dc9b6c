-- Names each predicate in its dictionary form: 勉強しなかった is 勉強する.
--
-- Grain: one row per use
-- Takes: links, modified, words (of the predicates)
{% from "macros/scopes.jinja" import use_key %}
with forms as (
    select
        *,
        -- JUMAN's 大丈夫だ is the others' 大丈夫.
        regexp_replace(split_part(lemma, '-', 1), '(.)だ$', '\1') as word,
        map_extract_value(map(['為る', '有る', '居る', '成る', '無い', '出来る', '遣る'], ['する', 'ある', 'いる', 'なる', 'ない', 'できる', 'やる']), word)
            as in_kana,
        case
            when position < len(ids) or lemma = '' or (pos like '%名詞%' and pos not like '%形状詞可能') then surface
            -- UniDic has kanji for some words that are written in kana, and files 帰る under 返る.
            when in_kana is not null then in_kana
            when
                regexp_full_match(surface || '/' || word, '\p{Han}\p{Hiragana}*/\p{Han}\p{Hiragana}+')
                and starts_with(surface[2:], word[2:-2])
                then surface[1] || word[2:]
            else word
        end as form
    from {{ words }}
),

names as (
    select
        corpus_id,
        ids,
        string_agg(form, '' order by position) as name,
        arg_max(split_part(pos, '-', 1), position) as last_pos
    from forms
    group by corpus_id, ids
),

named as (
    select
        {{ use_key() }},
        -- The 検討 of ご検討ください is a verb.
        name || if(head_pos = '動詞' and last_pos = '名詞', 'する', '') as predicate,
        coalesce(head_pos, last_pos) as predicate_pos
    from {{ modified }}
    inner join names using (corpus_id, ids)
)

from {{ links }}
left join named using ({{ use_key() }})
