"""Intervals and tests against SciPy, matching against nervaluate, and the breakdowns by hand."""

import random

import numpy as np
import pytest
from pytest import approx
from scipy import stats
from test_entities import bio, by

import koousql
from koousql import UsageError


def tagged(*sentences):
    """From lists of tags."""
    return bio(*(" ".join(f"w/{tag}" for tag in tags) for tags in sentences))


@pytest.fixture(scope="module", params=[300, 2500], ids=["sentences", "lots of them"])
def trial(request, tmp_path_factory):
    """One-word mentions, so that each sentence's counts are plain: [side][sentence, (gold, predicted, correct)]."""
    chance, folder = random.Random(1), tmp_path_factory.mktemp("trial")
    tags, weights = ["O", "B-X", "B-Y"], [6, 3, 1]
    gold = [chance.choices(tags, weights, k=chance.randint(1, 6)) for _ in range(request.param)]
    sides = {
        name: [
            [tag if chance.random() < skill else chance.choices(tags, weights)[0] for tag in each]
            for each in gold
        ]
        for name, skill in (("gold", 1), ("a", 0.6), ("b", 0.62))
    }
    for name, side in sides.items():
        (folder / f"{name}.bio").write_text(tagged(*side), "utf-8")

    def counts(name, labels):
        pairs = (list(zip(ours, theirs, strict=True)) for ours, theirs in zip(gold, sides[name], strict=True))
        return np.array(
            [
                np.sum([(g in labels, p in labels, g == p and g in labels) for g, p in each], axis=0)
                for each in pairs
            ]
        )

    with koousql.open_files(folder / "gold.bio") as corpus:
        yield corpus, [folder / "a.bio", folder / "b.bio"], counts


def f1(counts):
    gold, predicted, correct = np.moveaxis(counts.sum(axis=-2), -1, 0)
    return 2 * correct / (gold + predicted)


def scipys_interval(statistic, size):
    return stats.bootstrap(
        [np.arange(size)],
        lambda rows, axis: statistic(rows),
        method="percentile",
        n_resamples=1500,
        batch=100,
        rng=1,
    ).confidence_interval


@pytest.mark.parametrize(("label", "tags"), [("ALL", ("B-X", "B-Y")), ("Y", ("B-Y",))])
def test_intervals_and_p_equal_scipys(trial, label, tags):
    corpus, systems, counts = trial
    a, b = counts("a", tags), counts("b", tags)
    row = by(corpus.scores(systems[0], resamples=3000), "class")[label]
    low, high = scipys_interval(lambda rows: f1(a[rows]), len(a))
    assert [row["f1_low"], row["f1_high"]] == approx([low, high], abs=(high - low) * 0.08)

    row = by(corpus.contrast(systems, resamples=3000), "class")[label]
    low, high = scipys_interval(lambda rows: f1(b[rows]) - f1(a[rows]), len(a))
    assert row["difference"] == approx(f1(b) - f1(a))
    assert [row["difference_low"], row["difference_high"]] == approx([low, high], abs=(high - low) * 0.08)
    both, rows = np.concatenate([a, b]), np.arange(len(a))
    test = stats.permutation_test(
        [rows, rows + len(a)],
        lambda first, second, axis: abs(f1(both[second]) - f1(both[first])),
        permutation_type="samples",
        alternative="greater",
        n_resamples=1500,
        batch=100,
        rng=1,
    )
    assert row["p"] == approx(test.pvalue, abs=0.04)


def test_a_contrast_by_hand(write, corpus_from):
    corpus = corpus_from(write("gold.bio", tagged(*[["B-X"]] * 4, ["O"])))
    a, b = write("a.bio", tagged(*[["O"]] * 4, ["O"])), write("b.bio", tagged(*[["B-X"]] * 4, ["B-Y"]))
    row = by(corpus.contrast([a, b]), "class")["X"]
    assert (row["difference"], row["only_a"], row["only_b"]) == (1, 0, 4)
    assert row["p"] == approx(2 / 2**4, abs=0.015)  # no sentence swapped, or all
    listed = corpus.contrast([a, b], mentions=True, top=1)
    assert [(row["right"], row["class"], row["is_gold"]) for row in listed] == [
        ("a", "Y", False),
        ("b", "X", True),
    ]
    same = corpus.contrast({"b": b, "again": b})
    assert set(same["p"]) == {1} and set(same["difference_high"]) == {0}
    with pytest.raises(UsageError, match="two systems, not 1"):
        corpus.contrast(a)


def test_every_sentence_is_resampled_where_repeats_left_gaps(write, corpus_from):
    corpus = corpus_from(write("gold.bio", bio("a/B-X", "a/B-X", "b/B-Y")), dedupe=True)
    assert corpus.scores(write("s.bio", bio("a/B-X", "b/B-Y")))["f1_low"] == [1, 1, 1, 1]


def test_the_seed_alone_decides_the_intervals(trial):
    corpus, systems, _ = trial
    first, again, other = (corpus.scores(systems, seed=seed, resamples=50)["f1_low"] for seed in (1, 1, -2))
    assert first == approx(again) and first != approx(other)
    assert set(corpus.scores(systems, resamples=0)["f1_low"]) == {None}


@pytest.mark.parametrize(
    ("ours", "theirs"), [("strict",) * 2, ("exact",) * 2, ("partial",) * 2, ("type", "ent_type")]
)
def test_matching_equals_nervaluates(write, ours, theirs):
    from nervaluate import Evaluator

    chance, tags = random.Random(2), ["O", "B-X", "B-Y", "I-X", "I-X", "I-Y"]
    gold = [chance.choices(tags, k=chance.randint(1, 12)) for _ in range(400)]
    system = [[tag if chance.random() < 0.6 else chance.choice(tags) for tag in each] for each in gold]
    expected = Evaluator(gold, system, tags=["X", "Y"], loader="list").evaluate()
    paths = write("g.bio", tagged(*gold)), write("s.bio", tagged(*system))
    rows = by(koousql.score(*paths, match=ours, resamples=0), "class")
    for label, results in {**expected["entities"], "ALL": expected["overall"]}.items():
        for name in ("precision", "recall", "f1"):
            assert rows[label][name] == approx(getattr(results[theirs], name)), (label, name)


def test_breakdowns_and_totals(write, db):
    koousql.load(write("train.bio", bio("Ann/B-P", "New/B-L York/I-L")), db, "train")
    koousql.load(write("test.bio", bio("Ann/B-P met Bo/B-P Li/I-P in New/B-L York/I-L")), db, "test")
    system = write("s.bio", bio("Ann/B-P met/B-L Bo/B-P Li in New/B-L York/I-L"))

    def counts(result, part):
        return {
            row[part]: (row["gold"], row["predicted"], row["correct"])
            for row in result
            if row["class"] == "ALL"
        }

    with koousql.open(db, "test") as corpus:
        assert counts(corpus.scores(system, by="seen", train="train"), "seen") == {
            "seen": (2, 2, 2),
            "unseen": (1, 2, 0),
        }
        assert counts(corpus.scores(system, by="length"), "length") == {"1": (1, 3, 1), "2": (2, 1, 1)}
        totals = corpus.errors(system, totals=True)
        with pytest.raises(UsageError, match="go together"):
            corpus.scores(system, by="seen")
    assert dict(zip(totals["kind"], totals["errors"], strict=True)) == {
        "missed": 0,
        "spurious": 1,
        "class": 0,
        "boundary": 1,
        "both": 0,
    }
