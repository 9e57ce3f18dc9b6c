import math
import unicodedata

import pyarrow.compute as pc
import pytest
from helpers import cells, texts, uses
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import koousql
from koousql.database import Query
from koousql.db.relations import Sql, relation
from koousql.db.store import Connection
from koousql.koou.measures import MEASURES, ranking

EXAMPLE = (
    "たぶん雨だろう。",
    "多分彼は来るだろうし、彼女も来るだろう。",
    "雨だろうが、たぶん行く。",
    "たぶん晴れる。",
    "明日は雪だろう。",
    "今日は晴れだ。",
    "猫が寝ている。",
)


@pytest.fixture(scope="module")
def measures_of():
    def measures_of(*tables, by=("yates",)):
        rows = ", ".join(
            f"(1, 'r{number}', {a}, {b}, {c}, {d})" for number, (a, b, c, d) in enumerate(tables)
        )
        connection.run(
            f"create or replace table given as from (values {rows}) t (trigger_id, words, a, b, c, d)"
        )
        ranked = ranking(Sql("given"), by)
        return Query(connection).records(
            relation("koou/measures/measures", ranking=ranked, triggers=Sql("asked"), top=0)
        )

    with Connection() as connection:
        connection.run("create table asked as select 1 as trigger_id, 't' as trigger, 1 as place")
        yield measures_of


def test_the_worked_example(corpus_of):
    corpus = corpus_of(*EXAMPLE)
    assert cells(corpus, "たぶん", "だろう") == cells(corpus, "多分", "だろう") == (2, 1, 2, 2)


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ((8, 12, 2, 78), (25, 21.006944, 20, 0.533333, 9.695516, 2)),
        ((5, 5, 0, 90), (47.368421, 37.426901, 20.647416, 0.666667, 12.920053, 3.321928)),
        ((1, 8, 9, 82), (0.013567, 0, 0.333333, 0.105263, 0.006593, 0.152003)),
        ((1, 39, 39, 21), (-39.0625, -36.501736, -30.618622, 0.025, -23.778094, -4)),
        (
            (20000, 1500000, 30000, 37325937),
            (173565.838861, 173556.220528, 503492.843629, 0.025478, 32491.269984, 3.354806),
        ),
    ],
)
def test_the_reference_values(measures_of, table, expected):
    (row,) = measures_of(table)
    assert [row[name] for name in ("chi2", "yates", "csm", "dice", "llr", "pmi")] == pytest.approx(
        expected, abs=1e-6
    )


def test_the_other_tools_measures_worked_by_hand(measures_of):
    (row,) = measures_of((8, 12, 2, 78))  # 2 expected; rates of 8/10 and 12/90
    names = ("log_dice", "t_score", "mi3", "delta_p", "log_ratio")
    assert [row[name] for name in names] == pytest.approx(
        [13.093109, 2.121320, 8, 0.666667, 2.584963], abs=1e-6
    )


@given(st.tuples(*[st.integers(1, 10**9)] * 4))
def test_measures_equal_scipys(measures_of, table):
    a, b, c, d = table
    (row,) = measures_of(table)
    observed = [[a, b], [c, d]]
    expected = {
        "chi2": stats.chi2_contingency(observed, correction=False).statistic,
        "yates": stats.chi2_contingency(observed).statistic,
        "llr": stats.chi2_contingency(observed, correction=False, lambda_=0).statistic / 2,
    }
    assert {name: abs(row[name]) for name in expected} == pytest.approx(expected, rel=1e-6, abs=1e-5)
    risk = stats.contingency.relative_risk(a, a + c, b, b + d)
    assert row["log_ratio_low"] == pytest.approx(math.log2(risk.confidence_interval().low), abs=1e-6)


@given(st.tuples(*[st.integers(0, 2)] * 4))
def test_an_undefined_measure_is_null_never_nan(measures_of, table):
    (row,) = measures_of(table)
    assert all(row[name] is None or math.isfinite(row[name]) for name in MEASURES)


def test_ties_go_to_the_higher_a_then_by_code_point_and_null_is_last(measures_of):
    rows = measures_of((9, 0, 1, 0), (1, 8, 9, 82), (2, 17, 8, 73), (1, 8, 9, 82))
    assert [row["response"] for row in rows] == ["r2", "r1", "r3", "r0"]


def test_a_combined_ranking_takes_the_best_rank_then_the_sum(measures_of):
    # co ranks r0, r1, r2, r3 and pmi ranks r3, r1, r0, r2.
    rows = measures_of((9, 45, 1, 45), (8, 8, 2, 82), (7, 60, 3, 30), (1, 0, 9, 90), by=("co", "pmi"))
    assert [row["response"] for row in rows] == ["r0", "r3", "r1", "r2"]


def test_repeats_in_a_sentence_count_once(corpus_of):
    corpus = corpus_of("決して行かないし、決して見ない。", "雨は降らない。", "晴れだ。")
    assert cells(corpus, "決して", "ない") == (1, 1, 0, 1)


def test_a_response_before_the_trigger_is_not_a_pair(corpus_of):
    corpus = corpus_of("雨だろうが、たぶん行く。", "たぶん雨だろう。")
    assert cells(corpus, "たぶん", "だろう") == (1, 0, 1, 0)


def test_no_pair_crosses_files(write, corpus_from):
    corpus = corpus_from(write("a.txt", "きっと勝つ"), write("b.txt", "雨だろう。"))
    assert corpus.measures("きっと", min_count=1)["response"] == ["勝つ"]


def test_responses_are_surfaces_and_triggers_lemmas(corpus_of):
    corpus = corpus_of("きっと家に帰る。", "きっと金が返る。")
    assert cells(corpus, "きっと", "帰る") == cells(corpus, "屹度", "返る") == (1, 0, 1, 0)
    assert uses(corpus) == {"きっと": 2}


def test_a_spelling_that_the_corpus_lacks_still_finds_its_trigger(corpus_of):
    assert corpus_of("丁度来た。").measures("ちょうど", min_count=1)["trigger"][0] == "丁度"


def test_nfd_counts_as_nfc_and_keeps_its_original(corpus_of):
    decomposed = unicodedata.normalize("NFD", "たぶん雨だろう。")
    corpus = corpus_of(decomposed, "晴れだ。")
    assert cells(corpus, decomposed[:4], "だろう") == (1, 0, 0, 1)
    assert corpus.sql("from sentences order by sentence_id")["original"] == [decomposed, None]


def test_nothing_after_a_nul_is_lost(corpus_of):
    corpus = corpus_of("きっと\0来るだろう。")
    assert texts(corpus) == ["きっと 来るだろう。"]
    assert cells(corpus, "きっと", "だろう") == (1, 0, 0, 0)


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("問題を解決して帰った。意を決して立った。", {}),
        ("彼を決して許さない。", {"決して": 1}),
        ("必ずしも来ない。必ず来る。", {"必ずしも": 1, "必ず": 1}),
        ("もしかしたら雨かもしれない。", {"もしかしたら": 1}),
        ("危険を多分に含む。", {}),
        ("絶対行く。絶対の自信。絶対的だ。", {"絶対": 1}),
        ("ほとんど見ない。殆ど見ない。ほとんどない。", {"ほとんど": 3}),
        ("水しかない。水さえない。", {"しか": 1, "さえ": 1}),
    ],
)
def test_phrases_make_and_rule_out_triggers(corpus_of, sentence, expected):
    assert uses(corpus_of(sentence)) == expected


@pytest.mark.parametrize("min_count", [1, 3])
def test_any_run_of_whole_words_is_counted_on_demand(corpus_of, min_count):
    corpus = corpus_of(*["明日の朝は雨だろう。"] * 3, "雪だろう。", "明日の朝刊だ。")
    rows = [row for row in corpus.measures("明日の朝", min_count=min_count) if row["response"] == "だろう"]
    assert [(row["a"], row["b"], row["c"], row["d"]) for row in rows] == [(3, 1, 0, 1)]


def test_a_missing_word_gets_near_spellings(corpus_of):
    with pytest.raises(koousql.InputError, match="nearest triggers: たぶん"):
        corpus_of(*EXAMPLE).measures("たぶそ")


def test_the_shown_sql_runs_and_gives_the_result(corpus_of):
    corpus = corpus_of(*EXAMPLE)
    for result in (corpus.measures(["たぶん", "明日"], min_count=1), corpus.measures("は", min_count=3)):
        assert corpus.sql(result.sql).to_dicts() == result.to_dicts()


def test_replaced_rules_change_the_counts(corpus_of, write):
    rules = write("rules/words-unidic.csv", "\ufeffRole;POS\nadverb;代名詞\nresponse;名詞\n").parent
    assert cells(corpus_of("彼は猫だ。", rules=rules), "彼", "猫") == (1, 0, 0, 0)


@pytest.mark.parametrize("by", ["yates", "co", "log_ratio_low"])
def test_a_top_is_the_start_of_the_whole_ranking(aozora, by):
    whole = aozora.measures(by=by, top=0).to_arrow()
    first_three = whole.filter(pc.less_equal(whole["rank"], 3))
    assert aozora.measures(by=by, top=3).to_arrow() == first_three


def test_a_top_is_filled_up_with_undefined_scores(corpus_of):
    corpus = corpus_of("きっと来るだろう。", "きっと降るだろう。")
    result = corpus.measures("きっと", by="chi2", top=2, min_count=1)
    assert (result["response"], result["chi2"]) == (["だろう", "来る"], [None, None])


def test_cells_follow_the_first_use_and_stay_in_the_subcorpus(corpus_of):
    corpus = corpus_of(
        "きっと雨だろうが、きっと晴れる。", "「きっと雪だろう。」", "「猫が寝た。」", "雨だろう。"
    )

    def darou(trigger, **options):
        rows = corpus.measures(trigger, min_count=1, top=0, **options)
        return [tuple(row[cell] for cell in "abcd") for row in rows if row["words"] == "だろう"]

    assert darou("きっと") == [(2, 1, 0, 1)]
    assert darou("きっと", where="in_quote") == [(1, 0, 0, 1)]
    assert darou("だろう") == []  # a trigger does not follow itself
