"""The probe, on a corpus in which one class is regular, one cannot be learnt, and one is rare."""

import random
import string
import tempfile

import pytest
from pytest import approx
from test_entities import bio, by

import koousql
from koousql.entities.tagger import Tagger


def sentences(seed, count):
    chance = random.Random(seed)

    def word():
        return "".join(chance.choices(string.ascii_lowercase, k=6))

    # A CODE is new every time, but its shape gives it away. A WHIM is any word.
    made = [
        f"see Q{chance.randrange(10**6)}/B-CODE at {chance.choice(['Kobe', 'Nara'])}/B-CITY "
        + " ".join(word() + ("/B-WHIM" if chance.random() < 0.25 else "") for _ in range(4))
        for _ in range(count)
    ]
    return [*made, "on Mars/B-STAR"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("probe")
    for name, seed, count in (("train", 1, 120), ("test", 2, 60)):
        (folder / f"{name}.bio").write_text(bio(*sentences(seed, count)), "utf-8")
        koousql.load(folder / f"{name}.bio", folder / "db", name)
    return folder


@pytest.mark.parametrize("train", ["train", None])
def test_difficulty_follows_what_can_be_learnt(folder, train):
    steps = []
    with koousql.open(folder / "db", "test") as corpus:
        rows = by(corpus.difficulty(train=train, progress=lambda phase, done: steps.append(done)), "class")
    examples = 120 if train else 60
    for label in ("CODE", "CITY"):
        assert (rows[label]["probe_f1"], rows[label]["cost"]) == (1, 0)
        assert rows[label]["difficulty"] == approx(1 - (1 + examples / (examples + 30)) / 2)
    assert rows["WHIM"]["probe_f1"] < 0.4
    assert rows["WHIM"]["cost"] == approx(
        1 - rows["ALL"]["probe_f1"], abs=0.01
    )  # nearly every error is its own
    assert not any("taken for" in row["reason"] for row in rows.values())
    assert rows["STAR"]["reason"] == "too few mentions to judge (1)"
    assert (
        "its mentions repeat (fe 0.03" in rows["CITY"]["reason"]
        or "keep to the class" in rows["CITY"]["reason"]
    )
    assert len({"".join(filter(str.isalpha, row["reason"])) for row in rows.values()}) == len(rows)
    assert steps == sorted(steps) and (steps[0], steps[-1]) == approx((0, 1))


def test_the_probe_is_seeded(folder):
    def probe_f1(seed):
        with koousql.open(folder / "db", "test") as corpus:
            return corpus.difficulty(train="train", seed=seed)["probe_f1"]

    assert probe_f1(1) == probe_f1(1) != probe_f1(2)


def test_a_probe_that_is_asked_for_again_keeps_its_note(folder, monkeypatch):
    monkeypatch.setattr("koousql.entities.probe.MOST_TRAINING_WORDS", 100)
    with koousql.open(folder / "db", "test") as corpus:
        for _ in range(2):
            assert "The probe trained on a sample of 100 words." in corpus.difficulty(train="train").notes


def test_conflicts_by_class_count_every_kind(folder):
    with koousql.open(folder / "db", "test") as corpus:
        for option in ({"kinds": "classes"}, {"top": 3}):
            with pytest.raises(koousql.UsageError, match="no effect with --by-class"):
                corpus.conflicts(by_class=True, **option)


def test_correlation_shows_the_baseline(folder, write):
    scores = write("s.csv", "class,f1\nCODE,99\nCITY,97\nWHIM,20\nSTAR,50\n")
    with koousql.open(folder / "db", "test") as corpus:
        points = by(corpus.correlation(scores, train="train", view="points"), "index", "class")
        ranked = by(corpus.difficulty(train="train"), "class")
    assert points["log_examples", "CITY"]["value"] == approx(4.795791)  # ln(1 + 120)
    assert points["difficulty", "WHIM"]["value"] == ranked["WHIM"]["difficulty"]


@pytest.mark.parametrize("text", [["a/B-X"], ["a/B-X", "b"]])
def test_a_corpus_too_small_to_learn_from(write, corpus_from, text):
    corpus = corpus_from(write("a.bio", bio(*text)))
    assert corpus.difficulty()["reason"][0] == "too few mentions to judge (1)"
    assert "a" in corpus.conflicts(suspects=True)["gold"]


def test_a_wrong_label_is_the_first_suspect(write, corpus_from, cli):
    right = sentences(3, 90)
    gold = write("gold.bio", bio(*right[:7], right[7].replace("B-CITY", "B-CODE"), *right[8:]))
    first = corpus_from(gold).conflicts(suspects=True).to_dicts()[0]
    assert (first["sentence_id"], first["gold_class"], first["proposed_class"], first["votes"]) == (
        8,
        "CODE",
        "CITY",
        1,
    )
    systems = [write(name, bio(*right)) for name in ("a.bio", "b.bio")]
    done = cli(
        "query",
        "conflicts",
        "--from",
        gold,
        "--predictions",
        *systems,
        "--top",
        1,
        "--columns",
        "sentence_id,votes",
    )
    assert done.stdout.split()[-2:] == ["8", "3"]


def test_a_class_that_differs_from_the_training_sets(write, db):
    koousql.load(write("train.bio", bio("Kobe/B-LOC won", "Nara/B-LOC")), db, "train")
    koousql.load(write("test.bio", bio("in Kobe/B-ORG", "in Nara/B-LOC")), db, "test")
    with koousql.open(db) as corpus:
        found = corpus.conflicts(train="train")
        assert corpus.conflicts(train="train", by_class=True)["classes"] == [0, 1, 0.5]
    assert (found["text"], found["labels"]) == (["Kobe"], ["LOC ×1 (1 in train); ORG ×1"])


def test_it_trains_in_a_folder_that_no_code_page_can_name(tmp_path, monkeypatch):
    (folder := tmp_path / "𠮷田").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    assert Tagger([(["Kobe"], ["B-CITY"])], 1, lambda: None).tags(["Kobe"]) == ["B-CITY"]
