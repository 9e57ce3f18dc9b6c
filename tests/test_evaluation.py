"""The scores, against trec_eval, SciPy, scikit-learn and figures worked by hand."""

import math
import random
from itertools import combinations
from statistics import mean

import pytest
import pytrec_eval
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.stats import binomtest, spearmanr
from sklearn.metrics import cohen_kappa_score

import koousql
from koousql.database import Query
from koousql.db.relations import Sql, relation
from koousql.db.store import Connection
from koousql.model import PAPER_MEASURES

TRIGGERS = ["きっと", "決して", "おそらく"]
VERBS = ["行く", "来る", "降る", "見る", "走る", "読む", "泣く", "帰る"]
ENDINGS = ["だろう", "に違いない", "はずだ", "まい", "のではない", "と思う", "でしょう", "よ", "", "のだ"]
SEEDS = range(3)


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    """Few words and small counts, so that every measure has ties."""
    chance = random.Random(4)
    folder = tmp_path_factory.mktemp("random")
    for name in ("one.txt", "two.txt"):
        lines = (
            f"{chance.choice([*TRIGGERS, '', ''])}猫が{chance.choice(VERBS)}{chance.choice(ENDINGS)}。"
            for _ in range(300)
        )
        (folder / name).write_text("\n".join(lines), "utf-8")
    with koousql.open_files(folder) as corpus:
        yield corpus


def random_labels(corpus, seed):
    chance = random.Random(seed)
    pairs = [(row["trigger"], row["response"]) for row in corpus.measures(TRIGGERS, top=0, min_count=1)]
    labels = {pair: chance.random() < 0.3 for pair in pairs if chance.random() < 0.6}
    return labels | {("きっと", "ござろう"): True}


def table(labels):
    return "trigger,response,label\n" + "".join(f"{t},{r},{int(label)}\n" for (t, r), label in labels.items())


def ranked(corpus, trigger, by, **options):
    return corpus.measures(trigger, by=by, top=0, **options)["response"]


@pytest.mark.parametrize(
    ("seed", "options"), [(0, {}), (1, {"min_count": 1}), (2, {"where": "document=one.txt"})]
)
def test_scores_equal_trec_evals(corpus, write, seed, options):
    labels = random_labels(corpus, seed)
    by, tops = [*PAPER_MEASURES, "yates+csm"], [1, 7, 30, 500]
    result = corpus.precision(gold=write("gold.csv", table(labels)), by=by, top=tops, **options)
    ours = {(row["trigger"], row["measure"], row["top"]): row for row in result}
    judged = {t: {r: int(label) for (other, r), label in labels.items() if other == t} for t in TRIGGERS}
    evaluator = pytrec_eval.RelevanceEvaluator(judged, {"P.1,7,30,500", "recall.1,7,30,500", "Rprec", "map"})
    for measure in by:
        lists = {trigger: ranked(corpus, trigger, measure, **options) for trigger in TRIGGERS}
        run = {t: {r: -float(rank) for rank, r in enumerate(responses)} for t, responses in lists.items()}
        theirs = evaluator.evaluate(run)
        for top in tops:
            names = {"precision": f"P_{top}", "recall": f"recall_{top}", "r_precision": "Rprec"}
            for column, name in (names | {"average_precision": "map"}).items():
                expected = [theirs[trigger][name] for trigger in TRIGGERS]
                found = [ours[trigger, measure, top][column] for trigger in [*TRIGGERS, "MEAN"]]
                assert found == pytest.approx([*expected, mean(expected)])
            for trigger in TRIGGERS:
                blank = [r for r in lists[trigger][:top] if r not in judged[trigger]]
                assert ours[trigger, measure, top]["unjudged"] == len(blank)


def test_the_interval_is_wilsons_and_wide_is_the_same_table(corpus, write):
    gold = write("gold.csv", table(random_labels(corpus, 0)))
    wide = {row["trigger"]: row for row in corpus.precision(gold=gold, top=20, wide="precision")}
    for row in corpus.precision(gold=gold, top=20):
        interval = binomtest(row["correct"], 60 if row["trigger"] == "MEAN" else 20).proportion_ci(
            method="wilson"
        )
        assert (row["precision_low"], row["precision_high"]) == pytest.approx(interval, abs=1e-9)
        assert wide[row["trigger"]][row["measure"]] == row["precision"]


@pytest.mark.parametrize("seed", [*SEEDS, None])
def test_rho_equals_scipys(corpus, write, seed):
    if seed is None:
        gold, pairs = None, {(row["trigger"], row["response"]) for row in corpus.pool(TRIGGERS, top=10)}
    else:
        labels = random_labels(corpus, seed)
        gold, pairs = write("gold.csv", table(labels)), {pair for pair in labels if labels[pair]}
    rows = [row for row in corpus.measures(TRIGGERS, top=0) if (row["trigger"], row["response"]) in pairs]
    rows = [{name: -math.inf if value is None else value for name, value in row.items()} for row in rows]
    assert len({(row["trigger"], row["co"]) for row in rows}) < len(rows)
    compared = {"gold": gold} if gold else {"top": 10}
    result = corpus.agreement(TRIGGERS, **compared, per_trigger=True)
    ours = {(row["trigger"], row["measure_a"], row["measure_b"]): row["rho"] for row in result}
    matrix = {row["measure"]: row for row in corpus.agreement(TRIGGERS, **compared, matrix=True)}
    for a, b in combinations(PAPER_MEASURES, 2):
        expected = [spearmanr([(row[a], row[b]) for row in rows if row["trigger"] == t])[0] for t in TRIGGERS]
        assert [ours[t, a, b] for t in [*TRIGGERS, "MEAN"]] == pytest.approx([*expected, mean(expected)])
        assert matrix[a][b] == matrix[b][a] == ours["MEAN", a, b]


def groups_of(measures, rhos, threshold):
    """`rhos` is in the order of `combinations`."""
    pairs = combinations(range(1, len(measures) + 1), 2)
    values = ", ".join(f"({a}, {b}, {rho}::double)" for (a, b), rho in zip(pairs, rhos, strict=True))
    with Connection() as connection:
        connection.run(f"create table mean_correlations as from (values {values}) t(id_a, id_b, rho)")
        rows = Query(connection).records(
            relation(
                "koou/evaluation/groups",
                mean_correlations=Sql("mean_correlations"),
                measures=tuple(measures),
                threshold=threshold,
            )
        )
    return {row["group"]: row["measures"] for row in rows}


def test_the_papers_table_4_gives_the_papers_groups():
    rhos = "52 26 42 81 26 28  61 54 63 51 64  66 38 79 93  52 59 66  33 40  73"
    measures = ["co", "csm", "chi2", "dice", "llr", "pmi", "yates"]
    groups = groups_of(measures, [int(rho) / 100 for rho in rhos.split()], 0.7)
    assert groups == {"1": "co llr", "2": "chi2 pmi yates", "rest": "csm dice"}


@pytest.mark.parametrize("seed", range(10))
def test_groups_are_scipys_complete_linkage(seed):
    chance, names = random.Random(seed), list("abcdefgh")
    rhos = [chance.random() for _ in range(28)]
    clusters = fcluster(linkage([1 - rho for rho in rhos], "complete"), 0.7, "distance")
    expected = {" ".join(n for n, c in zip(names, clusters, strict=True) if c == each) for each in clusters}
    groups = groups_of(names, rhos, 0.3)
    assert set(groups.pop("rest", "").split()) | set(groups.values()) == expected


@pytest.mark.parametrize("seed", SEEDS)
def test_kappa_equals_scikit_learns(corpus, write, seed):
    judges = {
        str(write(f"{n}.csv", table(labels := random_labels(corpus, 10 * seed + n)))): labels
        for n in range(3)
    }
    *rows, light = corpus.judges(gold=list(judges))
    assert len(rows) == 3 * 4
    for row in rows:
        one, other = judges[row["judge_a"]], judges[row["judge_b"]]
        shared = [pair for pair in one if pair in other and row["trigger"] in ("ALL", pair[0])]
        assert row["pairs"] == len(shared)
        assert row["kappa"] == pytest.approx(
            cohen_kappa_score([one[p] for p in shared], [other[p] for p in shared])
        )
    assert light["kappa"] == pytest.approx(mean(row["kappa"] for row in rows if row["trigger"] == "ALL"))


def test_a_verdict_settles_disputes(corpus, write):
    votes = {"だろう": "○○×", "まい": "○××", "よ": "○×", "はずだ": "○"}
    rows = [
        f"きっと,{r},{label},{judge}" for r, labels in votes.items() for judge, label in enumerate(labels)
    ]
    gold = write("gold.csv", "\n".join(["trigger,response,label,judge", *rows]))
    for verdict, correct in {"majority": 2, "all": 1, "any": 4}.items():
        assert corpus.precision(gold=gold, by="co", verdict=verdict)["gold"] == [correct, correct]
    disputed = {row["response"]: row["counts_as"] for row in corpus.judges(gold=gold, disputed=True)}
    assert disputed == {"だろう": "correct", "まい": "wrong", "よ": "unjudged"}


@pytest.mark.parametrize("top", [8, 0])
def test_overlap_equals_set_arithmetic(corpus, write, top):
    labels = random_labels(corpus, 1)
    *rows, means = corpus.overlap(gold=write("gold.csv", table(labels)), by="co,pmi", top=top)
    for row in rows:
        correct = {r for (t, r), label in labels.items() if label and t == row["trigger"]}
        whole_a, whole_b = (ranked(corpus, row["trigger"], by) for by in ("co", "pmi"))
        a, b = set(whole_a[: top or None]), set(whole_b[: top or None])
        lists = {"correct_a": a, "correct_b": b, "correct_both": a & b, "correct_union": a | b}
        lists |= {"a_alone": set(whole_a[: len(a | b)]), "b_alone": set(whole_b[: len(a | b)])}
        assert {name: row[name] for name in lists} == {
            name: len(each & correct) for name, each in lists.items()
        }
    assert means["correct_union"] == pytest.approx(mean(row["correct_union"] for row in rows))


def test_the_pool_is_the_union_in_an_order_that_tells_nothing(corpus):
    pool = corpus.pool("きっと", top=6)
    assert pool.columns == ["trigger", "response", "label", "examples"]
    assert pool["response"] == sorted({r for by in PAPER_MEASURES for r in ranked(corpus, "きっと", by)[:6]})
    for row in pool:
        assert row["examples"].count("【きっと】") == row["examples"].count(f"【{row['response']}】") == 2


def test_the_profile_is_ranked_and_pooled(corpus_of, write):
    corpus = corpus_of(
        *["決して行かない。"] * 3, *["決して泣きません。"] * 2, "決して忘れなかった。", "猫が寝る。"
    )
    gold = write("gold.csv", "trigger,response,label\n決して,ない,○\n決して,ません,×\n決して,なかった,○")
    row = next(iter(corpus.precision(gold=gold, by="profile", top=2)))
    assert (row["precision"], row["recall"], row["average_precision"]) == pytest.approx((1 / 2, 1 / 2, 5 / 6))
    assert "【決して】忘れ【なかった】。" in corpus.pool("決して", by="profile")["examples"]


def test_a_text_with_two_splits_is_credited_once(corpus_of, write):
    corpus = corpus_of(
        "たぶん来るから。",
        "たぶん来るか ら。",
        "たぶん雨だったら。",
        "たぶん来た ら。",
        "たぶん来て は。",
        "たぶん雨なの で。",
        "たぶん寒いの\tで。",
        "たぶん来るの に。",
        "たぶん猫で も。",
        "たぶんでも来る。",
        "たぶん行った。",
        "たぶん行って。",
        "たぶん来るって。",
        "たぶん来る っ て。",
        "たぶん来ると も。",
        "たぶん行かなくとも。",
    )
    responses = ranked(corpus, "たぶん", "co", min_count=1)
    repeated = next(response for response in responses if responses.count(response) > 1)
    gold = write("gold.csv", f"trigger,response\nたぶん,{repeated}")
    row = next(iter(corpus.precision(gold=gold, by="co", top=0, min_count=1)))
    assert (row["correct"], row["recall"], row["listed"]) == (1, 1, len(responses))


def test_pairs_that_no_measure_ranks_get_their_reason(corpus_of, write):
    corpus = corpus_of(*["きっと猫が来るのではないだろうか。"] * 3, "きっと降るはずだ。", "雨でしょう。")
    reasons = {
        "きっと,だろう": None,
        "きっと,でしょう": "never follows",
        "きっと,ろうか": "inside a word",
        "きっと,猫が": "leave out 猫 (名詞-普通名詞-一般)",
        "きっと,のではないだろうか": "6 words",
        "きっと,はずだ": "in 1 of the 3 sentences",
        "まさか,まい": "not in the corpus",
    }
    gold = write("gold.csv", "\n".join(["trigger,response", *reasons]))
    rows = corpus.unreachable(gold=gold).to_dicts()
    assert [row["line"] for row in rows] == [3, 4, 5, 6, 7, 8]
    for row in rows:
        assert reasons[f"{row['trigger']},{row['response']}"] in row["reason"]
    result = corpus.precision(gold=gold, by="co")
    assert (result["trigger"], result["recall"]) == (["きっと", "MEAN"], [1 / 6, 1 / 6])
    assert all(text in "".join(result.notes) for text in ("left out: まさか", "line 3: きっと … でしょう"))


def test_the_shown_sql_gives_the_same_table(corpus, write):
    result = corpus.precision(gold=write("gold.csv", table(random_labels(corpus, 0))), by="csm,profile")
    assert corpus.sql(result.sql).to_dicts() == result.to_dicts()


@pytest.mark.parametrize(
    ("method", "options"),
    [
        ("pool", {"triggers": None}),
        ("pool", {"top": -1}),
        ("pool", {"by": "yeats"}),
        ("agreement", {"by": "csm"}),
        ("agreement", {"by": "csm,profile"}),
        ("agreement", {"matrix": True, "groups": True}),
        ("precision", {"gold": []}),
    ],
)
def test_bad_options_are_refused(corpus, method, options):
    with pytest.raises(koousql.UsageError):
        getattr(corpus, method)(**{"triggers": "きっと", **options})
