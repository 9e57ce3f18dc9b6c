import csv
import json
import random
from itertools import combinations
from math import sqrt
from pathlib import Path
from statistics import mean

import pytest
from pytest import approx
from scipy import stats

import koousql
from koousql import InputError, UsageError

EXAMPLES = Path(__file__).parents[1] / "examples" / "entities"


def table(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t" if path.suffix == ".tsv" else ","))


def by(result, *keys):
    return {row[keys[0]] if len(keys) == 1 else tuple(row[key] for key in keys): row for row in result}


def bio(*sentences):
    """From "京都/B-LOC へ"; a bare word is O."""
    lines = (
        "".join(word.replace("/", "\t") + ("\n" if "/" in word else "\tO\n") for word in each.split())
        for each in sentences
    )
    return "\n".join(lines)


@pytest.fixture(scope="module")
def real(data, tmp_path_factory):
    """real(name) opens a corpus of the shared database."""
    db = tmp_path_factory.mktemp("entities") / "real.duckdb"
    for path in [
        *data.glob("ud-gsd/*.bio"),
        *data.glob("wac/*.xz"),
        *data.glob("wnut17/*.[ac]*"),
        data / "stockmark" / "ner.json",
    ]:
        koousql.load(path, db, path.name.removesuffix(".knp.xz"))
    return lambda *names: koousql.open(db, names)


@pytest.fixture(scope="module")
def submissions(data):
    return sorted((data / "wnut17" / "submissions").iterdir())


def test_the_counts_of_four_corpora(real, data):
    with real() as corpus:
        sizes, classes = by(corpus.info(), "corpus"), by(corpus.classes(), "corpus", "class")
        optional = by(
            corpus.sql(
                "select corpus, count(*) as n from stored_mentions join corpora using (corpus_id) "
                "where class = 'OPTIONAL' group by all"
            ),
            "corpus",
        )
    for row in table(data / "expected-entity-counts.tsv"):
        parts = ["train", "dev", "test"] if row["part"] == "all" else [row["part"]]
        counts = [
            optional[part]["n"]
            if row["class"] == "OPTIONAL"
            else classes.get((part, row["class"]), {}).get("mentions", 0)
            for part in parts
        ]
        assert sum(counts) == int(row["entities"]), row
        assert sum(sizes[part]["sentences"] for part in parts) == int(row["sentences"])
        assert not row["tokens"] or sum(sizes[part]["words"] for part in parts) == int(row["tokens"])


def test_reference_indices(real):
    names = ["mentions", "fe", "fw", "fc", "ci", "fcw_pre", "fcw_fol", "cwi_pre", "cwi_fol"]
    expected = {
        "PERSON": [139, 0.9353, 0.8075, 0.3560, 0.2835, 0.3167, 0.2158, 0.1291, 0.2022],
        "DATE": [109, 0.3394, 0.1111, 0.1207, 0.5586, 0.3429, 0.2661, 0.1073, 0.1637],
        "ALL": [795, 0.7711, 0.5155, 0.2022, 0.5922, 0.2423, 0.2050, 0.3240, 0.3318],
    }
    with real("dev.bio", "dev") as corpus:
        rows = by(corpus.indices(), "corpus", "class")
    for label, values in expected.items():
        assert [rows["dev.bio", label][name] for name in names] == approx(values, abs=5e-5)


def test_stockmark_has_65_strings_of_several_classes(real):
    with real("ner.json") as corpus:
        assert len(corpus.conflicts(kinds="classes", top=0)) == 65


def test_wnut_scores(real, data, submissions):
    gold, expected = (
        data / "wnut17" / "emerging.test.annotated",
        table(data / "wnut17" / "expected-scores.tsv"),
    )
    with real(gold.name) as corpus:
        result = corpus.scores(submissions)
    rows, strict = (
        by(result, "system", "class"),
        by(koousql.score(gold, submissions, strict=True), "system", "class"),
    )
    assert len(expected) == 49
    for row in expected:
        key = row["system"].removesuffix(".txt"), row["class"]
        assert [rows[key][name] for name in ("gold", "predicted", "correct")] == [
            int(row[name]) for name in ("gold", "predicted", "correct")
        ]
        for name in ("precision", "recall", "f1"):
            assert 100 * rows[key][name] == approx(float(row[name]), abs=1e-4)
        assert 100 * strict[key]["f1"] == approx(float(row["f1_strict_iob2"]), abs=1e-4)
    average = mean(float(row["f1"]) for row in expected if row["class"] == "ALL") / 100
    assert rows["arcada", "ALL"]["f1_vs_mean"] == approx(0.399786 - average, abs=1e-5)
    assert "mic-cis: words spelt otherwise than in the gold, scored by position: 1,283" in result.notes


def test_the_papers_correlations(data, cli):
    done = cli("query", "correlation", "--scores", data / "irex-paper" / "classes.csv", "--format", "json")
    rows, expected = (
        by(json.loads(done.stdout), "corpus", "index"),
        table(data / "irex-paper" / "correlations.csv"),
    )
    assert len(expected) == 15
    for row in expected:
        assert rows[row["task"], row["index"]]["r"] == approx(float(row["r"]), abs=0.025)
    assert [rows["dry-run", "fe"][end] for end in ("r_low", "r_high")] == approx([-0.93, 0.09], abs=0.01)


def test_indices_against_real_systems(real, data, submissions, tmp_path):
    spacy, wnut = data / "ud-gsd" / "spacy-scores-dev.tsv", "emerging.test.annotated"
    with real("dev.bio") as corpus:
        on_gsd = corpus.correlation(spacy, train="train.bio")
    with real(wnut) as corpus:
        on_wnut = corpus.correlation(predictions=submissions, train="wnut17train.conll")
        corpus.scores(submissions).save(tmp_path / "wnut.csv")
    for result, expected in (
        (on_gsd, [-0.65, -0.50, 0.48, 0.38, 0.78]),
        (on_wnut, [-0.68, -0.53, 0.63, -0.41, 0.82]),
    ):
        rows = by(result, "index", "system")
        assert [rows[name, "MEAN"]["r"] for name in ("fe", "fc", "ci", "cwi_fol", "consistency")] == approx(
            expected, abs=0.006
        )
        assert rows["opacity", "MEAN"]["r"] <= -0.85
    with real("dev.bio", wnut) as corpus:
        sweep = corpus.correlation([spacy, tmp_path / "wnut.csv"], view="sweep")
        tuned = by(
            corpus.correlation([spacy, tmp_path / "wnut.csv"], tune_on=wnut), "corpus", "index", "system"
        )
    best = max((row for row in sweep if row["corpus"] == wnut), key=lambda row: row["r"] or -1)
    assert tuned[wnut, "ci_best", "MEAN"]["r"] == approx(best["r"])
    assert tuned["dev.bio", "ci_tuned", "MEAN"]["r"] == approx(
        by(sweep, "corpus", "threshold")["dev.bio", best["threshold"]]["r"]
    )


@pytest.mark.parametrize(
    ("roles", "scheme"), [("BI", None), ("BI", "IOB2"), ("BIES", None), ("BIES", "IOBES"), ("BILU", "BILOU")]
)
@pytest.mark.filterwarnings("ignore")
def test_scores_equal_seqevals(write, roles, scheme):
    from seqeval import metrics
    from seqeval import scheme as schemes

    chance, tags = random.Random(roles), ["O", "O", *(f"{role}-{label}" for role in roles for label in "XY")]
    gold = [chance.choices(tags, k=chance.randint(1, 9)) for _ in range(400)]
    system = [[tag if chance.random() < 0.8 else chance.choice(tags) for tag in each] for each in gold]
    paths = [
        write(name, bio(*(" ".join(f"w/{tag}" for tag in each) for each in side)))
        for name, side in (("g.bio", gold), ("s.bio", system))
    ]
    mode = {"mode": "strict", "scheme": getattr(schemes, scheme)} if scheme else {}
    expected = metrics.classification_report(gold, system, output_dict=True, **mode)
    rows = by(koousql.score(*paths, strict=bool(scheme)), "class")
    for ours, theirs in {"X": "X", "Y": "Y", "ALL": "micro avg", "MACRO": "macro avg"}.items():
        assert [rows[ours][name] for name in ("precision", "recall", "f1")] == approx(
            [expected[theirs][name] for name in ("precision", "recall", "f1-score")]
        )


def test_stray_tags_wrong_classes_and_short_sentences(write):
    gold, stray = write("g.bio", bio("a/B-LOC b/I-LOC c")), write("s.bio", bio("a/I-LOC b/I-LOC c"))
    lenient = koousql.score(gold, stray)
    assert lenient["f1"] == [1, 1, 1] and "stray" in lenient.notes[0]
    assert koousql.score(gold, stray, strict=True)["f1"] == [0, 0, 0]
    with pytest.raises(InputError, match="sentence 1 has 2 words, and the gold's has 3"):
        koousql.score(gold, write("s.bio", bio("a/B-LOC b/I-LOC")))
    rows = by(
        koousql.score(write("g.bio", bio("a/B-LOC b c/B-ORG")), write("s.bio", bio("a/B-ORG b c/B-ORG"))),
        "class",
    )
    assert (rows["ORG"]["correct"], rows["ORG"]["predicted"], rows["LOC"]["predicted"]) == (1, 2, 0)


def test_predictions_in_another_format_and_optional_spans(write, corpus_from):
    corpus = corpus_from(write("g.txt", "雨だ。<PERSON>森 一</PERSON>は<OPTIONAL>京都駅</OPTIONAL>へ。"))
    result = corpus.scores(
        write("s.bio", bio("雨 だ 。 森/B-PERSON 一/I-PERSON は 京都/B-LOCATION 駅 へ 。"))
    )
    assert (result["class"], result["f1"]) == (["PERSON", "ALL", "MACRO"], [1, 1, 1])
    assert "s: 1 prediction inside OPTIONAL ignored" in result.notes


def test_labels_must_agree_with_the_stored_gold(corpus_from):
    with pytest.raises(UsageError, match="still has"):
        corpus_from(EXAMPLES / "test.bio").scores(EXAMPLES / "crf.bio", labels=EXAMPLES / "labels.csv")


def test_errors_and_confusion(write, corpus_from):
    corpus = corpus_from(write("g.bio", bio("a/B-X b/B-X c/I-X d/B-X e/I-X f", "g/B-Y", "g/B-Y")))
    system = write("s.bio", bio("a/B-Y b/B-X c d e/B-Y f/B-X", "g", "g"))
    assert [(row["times"], row["kind"], row["gold"], row["predicted"]) for row in corpus.errors(system)] == [
        (2, "missed", "g", None),
        (1, "class", "a", "a"),
        (1, "boundary", "b c", "b"),
        (1, "both", "d e", "e"),
        (1, "spurious", None, "f"),
    ]
    assert [list(row.values())[1:] for row in corpus.confusion(system)] == [
        ["X", 0, 1, 2],
        ["Y", 0, 0, 2],
        ["O", 2, 1, 0],
    ]


def test_numbers_clues_and_context(write, corpus_from):
    text = bio("約 3/B-M 万/I-M 5/I-M ,/I-M 000/I-M 円/I-M だ", "1.5倍/B-P 2/B-M 円/I-M 3/B-P 4 三菱 の 円")
    corpus = corpus_from(write("a.bio", text))
    money = by(corpus.indices(counts=True, window=2), "class")["M"]
    assert [money[name] for name in ("fe_distinct", "fe_total", "fc_distinct", "fc_total")] == [1, 2, 2, 4]
    assert money["ci"] == approx(2**2 / (4 * 5) + 2**2 / (4 * 3))
    assert money["cwi_fol"] == approx((1 / (3 * 1) + 2**2 / (3 * 2)) / 2)  # だ, and # twice
    clues = by(corpus.clues("M", top=0), "kind", "clue")
    assert clues["bigram", "円[EOE]"]["score"] == approx(2**2 / (6 * 3))
    assert clues["before", "#倍"]["count"] == 1
    assert corpus.mentions(clue="#倍", kinds="before")["mention"] == ["2円"]
    assert by(corpus.indices(keep_numbers=True), "class")["M"]["fe"] == 1


def test_a_threshold_keeps_the_terms_that_reach_it(write, corpus_from):
    corpus = corpus_from(write("a.bio", bio("ab/B-X b b b")))  # a has 1/2, and b has 1/8
    assert [corpus.indices(threshold=each)["ci_cut"][0] for each in (0.125, 0.5, 0.6)] == [0.625, 0.5, 0]


def test_nested_mentions_count_a_character_once(write, corpus_from):
    corpus = corpus_from(write("a.txt", "<ORGANIZATION><LOCATION>京</LOCATION>都</ORGANIZATION>へ"))
    rows = by(corpus.indices(counts=True), "class")
    assert [rows["ALL"][name] for name in ("mentions", "fc_total", "ci", "fcw_fol_total")] == [2, 2, 1, 1]
    assert corpus.clues("LOCATION", kinds="after")["clue"] == ["へ"]


def test_a_fixed_size_is_the_mean_over_all_samples(write, corpus_from):
    names = "aaabbcd"
    corpus = corpus_from(write("a.bio", bio(*(f"{name}/B-X" for name in names))))
    assert corpus.indices(sample=3)["fe_fixed"][0] == approx(
        mean(len(set(each)) / 3 for each in combinations(names, 3))
    )
    assert corpus.indices(sample=8)["fe_fixed"][0] is None


def test_what_a_training_set_tells(write, db):
    koousql.load(write("train.bio", bio("a/B-X s", "a s", "b/B-X c/I-X", "b/B-Y")), db, "train")
    koousql.load(write("test.bio", bio("a/B-X s", "b/B-X c/I-X", "z/B-X", "t a", "t a")), db, "test")
    with koousql.open(db) as corpus:
        row = by(corpus.indices(train="train"), "class")["X"]
        conflicts = [(each["kind"], each["text"], each["uses"]) for each in corpus.conflicts(train="train")]
        shares = by(corpus.conflicts(train="train", by_class=True), "class")["X"]
    assert [row[name] for name in ("unseen_mentions", "unseen_words", "consistency")] == approx(
        [1 / 3, 1 / 4, (0.5 + 0.75) / 3]
    )
    assert row["lookup_f1"] == approx(2 * 2 / (3 + 4))
    assert row["opacity"] == approx(1 - sqrt((1 - 0.5 * 2 / 3 + 0.75 + 0) / 3))
    assert conflicts == [
        ("unlabelled", "a", 3),
        ("repeated", "t a", 2),
        ("shared", "a s", 3),
        ("shared", "b c", 2),
    ]
    assert [shares["unlabelled"], shares["shared"]] == approx([1 / 3, 2 / 3])


@pytest.mark.parametrize(
    "scores",
    [
        "class,s,t\nA,50,70\nB,20,20\nC,90,70\nD,30,10\nE,55,45\nALL,1,99\nG,5,5\n",
        "system;a;b;c;d;e;G\ns;0,5;0,2;0,9;0,3;0,55;0,1\nt;70%;20%;70%;10%;45%;5%\n",
    ],
)
def test_correlation_equals_scipys(write, scores):
    index, first, second = [0.1, 0.5, 0.2, 0.5, 0.4], [50, 20, 90, 30, 55], [70, 20, 70, 10, 45]
    indices = write(
        "i.csv",
        "class,fe\n" + "".join(f"{name},{value}\n" for name, value in zip("ABCDE", index, strict=True)),
    )
    result = koousql.correlate(write("s.csv", scores), indices)
    rows, average = by(result, "index", "system"), list(map(mean, zip(first, second, strict=True)))
    pearson = stats.pearsonr(index, average)
    assert [rows["fe", "MEAN"][name] for name in ("r", "r_low", "r_high")] == approx(
        [pearson.statistic, *pearson.confidence_interval()], abs=1e-6
    )
    assert rows["fe", "MEAN"]["rho"] == approx(stats.spearmanr(index, average).statistic)
    assert rows["others", "s"]["r"] == approx(stats.pearsonr(first, second).statistic)
    assert result.notes[0].endswith("(main): G.")


def test_two_classes_give_no_r(write):
    result = koousql.correlate(write("a.csv", "class,f1,fe\nA,50,0.1\nB,60,0.2\n"))
    assert result["r"] == [None] and "Under three classes" in result.notes[0]
