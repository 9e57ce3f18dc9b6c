-- Each unanswered use with the predicate that should have answered it, and the texts that check.csv reads, in
-- modern spelling. That predicate is the last of the use's own clause; a reason closes the whole sentence.
--
-- Grain: one row per use
-- Takes: unanswered, predicates, words, grammar
{% from "macros/scopes.jinja" import use_key %}
with placed as (
    select
        unanswered.*,
        last_position + predicates.first - 1 as head_first,
        last_position + predicates.last - 1 as head_last,
        last_position + length(scope) - 2 as scope_last,
        called_for = 'reason' or not regexp_matches(scope[3:predicates.first], {{ grammar.limits[2] }} || '|' || {{ grammar.limits[3] }})
            as is_in_clause
    from {{ unanswered }} as unanswered
    inner join {{ predicates }} as predicates using (scope)
    qualify row_number() over (partition by {{ use_key() }} order by if(is_in_clause, -head_first, head_first)) = 1
),

sentences as (
    select
        corpus_id,
        sentence_id,
        list(coalesce(modern_surface, surface) order by position) as surfaces,
        list(start_offset order by position) as starts,
        list(stop_offset order by position) as stops,
        list(regexp_matches(pos, '助動詞|判定詞|接続助詞|係助詞|終助詞|準体助詞|非自立|接尾') order by position) as leans
    from {{ words }}
    group by all
),

extended as (
    select
        *,
        least(head_last + list_position(leans[head_last + 1:] || [false], false) - 1, scope_last) as predicate_last
    from placed
    inner join sentences using (corpus_id, sentence_id)
),

next_sentences as (
    select
        corpus_id,
        document_id,
        sentence_id - 1 as sentence_id,
        text as next_text
    from stored_sentences
)

select
    * exclude (surfaces, starts, stops, leans, next_text),
    starts[first_position] as key_start,
    stops[last_position] as key_stop,
    starts[head_first] as predicate_start,
    stops[predicate_last] as predicate_stop,
    map {
        'before': array_to_string(surfaces[:first_position - 1], ''),
        'trigger': array_to_string(surfaces[first_position:scope_last], ''),
        'after': array_to_string(surfaces[last_position + 1:scope_last], ''),
        'rest': array_to_string(surfaces[last_position + 1:], ''),
        'clause': array_to_string(surfaces[last_position + 1:predicate_last], ''),
        'predicate': array_to_string(surfaces[head_first:scope_last], ''),
        'next': next_text
    } as texts
from extended
left join next_sentences using (corpus_id, document_id, sentence_id)
