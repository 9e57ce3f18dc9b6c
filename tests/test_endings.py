import lzma
from pathlib import Path

import pytest
from scipy.stats import binomtest

import koousql

WEATHER = Path(__file__).parents[1] / "examples" / "weather.txt"


@pytest.fixture(scope="module")
def weather():
    with koousql.open_files(WEATHER) as corpus:
        yield corpus


def test_a_small_corpus_gives_a_profile_counted_by_eye(weather):
    rows = weather.endings(["決して", "もし"], top=0)
    assert {(row["trigger"], row["ending"]): row["uses"] for row in rows} == {
        ("決して", "ない"): 3,
        ("決して", "なかった"): 1,
        ("決して", "ません"): 1,
        ("決して", "ないでください"): 1,
        ("もし", "たら"): 2,
        ("もし", "ば"): 2,
        ("もし", "なら"): 1,
    }
    assert weather.endings("決して", families=True)["family"] == ["negative"]


def test_a_corpus_of_one_triggers_sentences_needs_no_background(corpus_of):
    corpus = corpus_of(*[f"決して{number}番は選ばない。" for number in range(300)])
    assert corpus.endings("決して")["ending"] == ["ない"]


def test_shares_add_up_and_have_wilsons_interval(aozora):
    rows = aozora.endings("きっと", top=0).to_dicts()
    (total,) = aozora.sql("select uses from triggers where trigger = 'きっと'")["uses"]
    assert sum(row["uses"] for row in rows) == total
    for row in rows:
        interval = binomtest(row["uses"], total).proportion_ci(method="wilson")
        assert (row["share_low"], row["share"], row["share_high"]) == pytest.approx(
            (interval.low, row["uses"] / total, interval.high)
        )


def test_examples_are_as_many_as_each_row_counts(aozora):
    for row in aozora.endings("きっと", top=3):
        lines = aozora.examples("きっと", ending=row["ending"], top=0)
        assert (len(lines), len(set(lines["document"]))) == (row["uses"], row["documents"])
    for row in aozora.measures("決して", by="co", top=5):
        lines = aozora.examples("決して", row["response"], top=0)
        assert len(set(lines["sentence_id"])) == len(lines) == row["a"]
        assert set(lines["response"]) == {row["response"]}
        assert all(
            "".join(line[part] for part in ("before", "trigger", "between", "response", "after"))
            == line["sentence"]
            for line in lines
        )


def test_a_sample_depends_only_on_its_seed(aozora):
    first, again, other = (aozora.examples("きっと", sample=5, seed=seed)["id"] for seed in (1, 1, 2))
    assert first == again != other
    assert set(first) < set(aozora.examples("きっと", sample=9, seed=1)["id"])


def test_context_stays_inside_the_document(write, corpus_from):
    corpus = corpus_from(write("a.txt", "前の本。"), write("b.txt", "一。きっと来るだろう。二。三。四。"))
    (line,) = corpus.examples("きっと", context=2)
    assert (line["before"], line["between"], line["response"], line["after"]) == (
        "一。",
        "来る",
        "だろう",
        "。二。三。",
    )


def test_discovery_finds_governing_adverbs_and_answers_the_reverse(aozora):
    ranked = aozora.triggers(top=0)
    assert ranked["trigger"].index("決して") < 10 < 100 < ranked["trigger"].index("もう")
    assert "しか" not in ranked["trigger"]
    assert "しか" in aozora.triggers(particles=True, top=10)["trigger"]
    assert {"もし", "もしも"} <= set(aozora.triggers(ending="conditional", top=5)["trigger"])
    assert "どうやら" in aozora.triggers(ending="らしい", top=3)["trigger"]


def test_replaced_rules_make_other_families(weather, write):
    rules = write("rules/endings.csv", "role,family,pattern\nending,打消,MASU? NAKU|NU\n").parent
    assert weather.endings("決して", families=True, rules=rules)["family"] == ["打消"]
    write("rules/endings.csv", "role,family,pattern\nendng,打消,NAKU\n")
    with pytest.raises(koousql.InputError, match=r"endings\.csv, line 2"):
        weather.endings("決して", rules=rules)


def test_the_shown_sql_of_a_profile_runs(weather):
    result = weather.endings(["きっと", "明日"], group_by="in_quote")
    assert weather.sql(result.sql).to_dicts() == result.to_dicts()


def test_ipadic_gives_the_same_leading_families(data, write, corpus_from):
    with lzma.open(data / "aozora" / "part-03.jsonl.xz", "rt", encoding="utf-8") as file:
        path = write("a.jsonl", "".join(file.readlines(1_200_000)))
    for dictionary in (None, "ipadic"):
        rows = corpus_from(path, dictionary=dictionary).endings(
            ["決して", "おそらく", "もし"], families=True, top=1
        )
        assert rows["family"] == ["negative", "conjecture", "conditional"]
        assert rows["ending"][1] in ("だろう", "であろう")


def test_any_spelling_of_an_ending_ranks_the_same_triggers(corpus_of):
    corpus = corpus_of(
        *["もしかすると雨かもしれない。"] * 6, *["あるいは雪かも知れない。"] * 5, *["猫が寝る。"] * 30
    )
    for spelling in ("かもしれない", "〜かも知れない"):
        assert corpus.triggers(ending=spelling)["share"] == [1, 1]
