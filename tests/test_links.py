"""Which ending answers a use. link_cases.csv is model-written, and each case names the rule that it tries."""

import csv
import fnmatch
import json
import random
import tarfile
from pathlib import Path

import pytest

import koousql

with Path(__file__).with_name("link_cases.csv").open(encoding="utf-8") as file:
    CASES = list(csv.DictReader(file))
FILLER = ["猫が寝た。", "駅まで歩いた。", "空が青い。", "本を読まない。", "雨が降るだろう。"]


def open_rows(folder, rows, **options):
    path = folder / "rows.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return koousql.open_files(path, **options)


def links_of(corpus):
    """Each case's row of `uses`, if its trigger has one there."""
    stored = set(corpus.sql("select unnest(spellings) as spelling from triggers")["spelling"])
    rows = corpus.uses(sorted(stored & {case["trigger"] for case in CASES}), by_form=True)
    return {(row["case"], row["key"]): row for row in rows}


@pytest.fixture(scope="module", params=[None, "ipadic"])
def linked(request, tmp_path_factory):
    rows = [{"text": case["text"], "case": number} for number, case in enumerate(CASES)]
    with open_rows(tmp_path_factory.mktemp("cases"), rows, dictionary=request.param) as corpus:
        return links_of(corpus)


@pytest.mark.parametrize("number", range(len(CASES)), ids=[case["text"] for case in CASES])
def test_a_case_has_its_family_ending_and_predicate(linked, number):
    case = CASES[number]
    row = linked.get((number, case["trigger"]))
    if not case["family"]:
        assert row is None
        return
    assert (row["family"], row["ending"]) == (case["family"], case["ending"])
    assert row["predicate"] == case["predicate"] or not case["predicate"]


def test_a_listed_triggers_links_do_not_depend_on_the_rest_of_the_corpus(tmp_path):
    cases = [{"text": case["text"], "case": number} for number, case in enumerate(CASES)]
    generator = random.Random(1)
    triggers = [case["trigger"] for case in CASES if case["family"]]
    rest = [{"text": generator.choice(triggers) + generator.choice(FILLER), "case": -1} for _ in range(3000)]
    found = []
    for rows in (cases, rest + cases):
        with open_rows(tmp_path, rows) as corpus:
            links = links_of(corpus).items()
        found.append(
            {key: (row["family"], row["distance"], row["predicate"]) for key, row in links if key[0] >= 0}
        )
    assert found[0] == found[1]


@pytest.fixture(scope="module")
def groups(tmp_path_factory):
    """とても is negative in a small group, and もう is so in one too small to show in the whole."""
    texts = {
        "a": ["とても歩けない。"] * 20 + ["もう歩けない。"] * 20,
        "b": ["とても楽しい。"] * 80
        + ["もう帰った。"] * 800
        + ["もう見ない。", "とても楽しい。だれも来ない。誰も来ない。"],
        "c": ["決して雨だろう。", "たぶん行かない。", "ぜひ！", "ぜひ見たい。", "ぜひ見る。", *FILLER] * 20,
    }
    rows = [{"text": text, "part": part} for part, own in texts.items() for text in own]
    with open_rows(tmp_path_factory.mktemp("groups"), rows) as corpus:
        yield corpus


def counts(result, *columns):
    return {tuple(row[name] for name in (*columns, "family")): row["uses"] for row in result}


@pytest.mark.parametrize("discover", [False, True])
def test_a_family_that_one_group_calls_for_is_counted_in_all(groups, discover):
    result = groups.endings(["とても", "もう"], families=True, group_by="part", discover=discover)
    assert counts(result, "trigger", "part") == {
        ("とても", "a", "negative"): 20,
        ("とても", "b", "∅"): 81,
        ("もう", "a", "negative"): 20,
        ("もう", "b", "negative"): 1,
        ("もう", "b", "∅"): 800,
    }
    assert groups.endings("もう", families=True, discover=discover)["family"] == ["∅"]


def test_several_corpora_count_one_set_of_families(write, db):
    koousql.load(write("a.txt", "もう歩けない。\n" * 20), db, "a")
    koousql.load(write("b.txt", "もう帰った。\n" * 200 + "もう見ない。"), db, "b")
    with koousql.open(db) as corpus:
        result = corpus.endings("もう", families=True, group_by="corpus")
    assert counts(result, "corpus") == {("a", "negative"): 20, ("b", "negative"): 1, ("b", "∅"): 200}


def test_discovery_uses_no_lexicon_and_a_note_tells_what_the_lexicon_lacks(groups):
    listed = groups.endings(["決して", "たぶん"])
    assert listed["family"] == ["∅", "∅"]
    assert any("決して also calls for conjecture here, in 100%" in note for note in listed.notes)
    assert groups.endings(["決して", "たぶん"], discover=True)["family"] == ["conjecture", "negative"]
    assert {
        row["trigger"]: row["listed"] for row in groups.triggers() if row["trigger"] in ("決して", "もう")
    } == {
        "決して": True,
        "もう": False,
    }
    assert not any(groups.triggers(discover=True)["listed"])


def test_a_family_that_only_comes_along_is_not_called_for(corpus_of):
    corpus = corpus_of(
        *["もし雨なら休むだろう。"] * 40, *["もし雨なら休む。"] * 10, "もし雨だろう。", *FILLER * 50
    )
    assert corpus.endings("もし", families=True, discover=True)["family"] == ["conditional", "∅"]


def test_a_use_with_no_predicate_has_a_row_and_is_not_compared(groups):
    assert counts(groups.endings("ぜひ")) == {("desire",): 20, ("∅",): 20, ("(no predicate)",): 20}
    assert len(groups.examples("ぜひ", ending="(no predicate)", top=0)) == 20
    assert "(no predicate)" not in groups.compare(["ぜひ", "とても"])["family"]


def test_a_trigger_that_the_guards_ruled_out_is_not_sought_as_a_phrase(corpus_of):
    corpus = corpus_of("広さも十分ではない。")
    with pytest.raises(koousql.InputError, match="さも"):
        corpus.endings("さも")
    assert not corpus.sql("from uses('さも')")


def test_two_spellings_are_one_trigger(groups):
    assert groups.frequency("誰も")["uses"] == [2]


def test_the_predicate_selects_and_groups(groups):
    wide = groups.endings("とても", wide=True, where="predicate_pos = '形容詞'", group_by="predicate")
    assert (wide["predicate"][0], wide["∅"][0]) == ("楽しい", 81)
    by_pos = groups.frequency("とても", group_by="predicate_pos")
    assert dict(zip(by_pos["predicate_pos"], by_pos["uses"], strict=True)) == {"動詞": 20, "形容詞": 81}
    with pytest.raises(koousql.UsageError, match="predicate"):
        groups.measures("とても", where="predicate = '楽しい'")


def test_the_stored_macros_link_alike(groups):
    for trigger in ("とても", "ぜひ", "もう"):
        stored = groups.sql(f"select family, predicate from links('{trigger}') order by sentence_id")
        sheet = groups.uses(trigger)
        assert (stored["family"], stored["predicate"]) == (sheet["family"], sheet["predicate"])


def test_unlinked_ranks_the_responses_of_the_bare_uses_alone(corpus_of):
    corpus = corpus_of(
        *["きっと来るだろう。"] * 9, *["きっと来るべさ。", "きっと降るべさ。"] * 2, *FILLER * 9
    )
    rows = {row["response"]: row["a"] for row in corpus.measures("きっと", unlinked=True, top=0)}
    assert "だろう" not in rows
    assert rows["べさ"] == 4
    assert len(corpus.examples("きっと", "来る", family="0")) == 2


def test_a_users_lexicon_replaces_the_shipped_one(groups, write):
    rules = write("rules/adverbs.csv", "trigger,families\nたぶん,negative>conjecture\nとても,\n").parent
    assert groups.endings(["たぶん", "とても", "決して"], rules=rules)["family"] == [
        "conjecture",
        "∅",
        "conjecture",
    ]
    write("rules/adverbs.csv", "trigger,families\nたぶん,negativ\n")
    with pytest.raises(koousql.InputError, match=r'adverbs\.csv, line 2.*"negativ"'):
        groups.endings("たぶん", rules=rules)
    write("rules/adverbs.csv", "trigger,families,marker\nたぶん,negative>conjecture,WHO\n")
    with pytest.raises(koousql.InputError, match=r'adverbs\.csv, line 2.*"WHO"'):
        groups.endings("たぶん", rules=rules)


def test_a_long_repetitive_sentence_is_linked(corpus_of):
    assert corpus_of("きっと行かない、" * 450).endings("きっと")["uses"] == [450]


@pytest.mark.parametrize("kept", ["*.csv", "endings.csv", "grammar-unidic.csv", "phrases.csv"])
def test_a_rules_folder_of_the_first_release_still_works(tmp_path, kept):
    with tarfile.open(Path(__file__).with_name("fixtures") / "rules-1.tar.xz") as archive:
        for name in fnmatch.filter(archive.getnames(), kept):
            (tmp_path / name).write_bytes(archive.extractfile(name).read())
    texts = ["決して来ない。", "たぶん来るだろう。", "もし雨が降れば、やめる。"]
    with koousql.open_texts(texts, rules=tmp_path) as corpus:
        profile = corpus.endings(["決して", "たぶん", "もし"], rules=tmp_path)
    assert profile["ending"] == ["ない", "だろう", "ば"]
