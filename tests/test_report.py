"""The report's tables, read from the file. test_report_browser.py drives the page."""

import base64
import gzip
import html
import json
import re
import tomllib
from pathlib import Path

import duckdb
import pytest

import koousql
from koousql import UsageError
from koousql.entities.sheets import INDICES
from koousql.model import PAPER_MEASURES

PACKAGE = Path(koousql.__file__).parent


def packed(page):
    (text,) = re.findall(r'<script id="data"[^>]*>([^<]*)<', page.read_text("utf-8"))
    return json.loads(gzip.decompress(base64.b64decode(text)))


def rows(table, **wanted):
    records = (dict(zip(table, values, strict=True)) for values in zip(*table.values(), strict=True))
    return [row for row in records if all(row[name] == value for name, value in wanted.items())]


@pytest.fixture(scope="module")
def page(aozora_db, tmp_path_factory):
    with koousql.open(aozora_db) as corpus:
        return corpus.report(tmp_path_factory.mktemp("report") / "aozora.html", seed=7)


def test_profiles_equal_those_of_a_query_for_one_trigger(page, aozora):
    koou = packed(page)["koou"]
    for trigger in ("決して", "きっと", "もし"):
        asked = aozora.endings(trigger, families=True, top=0)
        shown = rows(koou["families"], trigger=trigger)
        assert [(row["family"], row["uses"]) for row in shown] == [
            (row["family"], row["uses"]) for row in asked
        ]
        endings = {(row["family"], row["ending"]): row["uses"] for row in aozora.endings(trigger, top=0)}
        for row in rows(koou["endings"], trigger=trigger):
            assert row["uses"] == endings[row["family"], row["ending"]]


def test_an_endings_adverbs_and_an_adverbs_predicates_equal_the_queries(page, aozora):
    koou = packed(page)["koou"]
    for ending in ("だろう", "conditional"):
        shown, asked = rows(koou["announcers"], name=ending), aozora.triggers(ending=ending)
        assert [(row["trigger"], row["uses"]) for row in shown] == [
            (row["trigger"], row["uses"]) for row in asked
        ]
        assert [row["share"] for row in shown] == pytest.approx(asked["share"], abs=1e-6)
    counted = {row["predicate"]: row["uses"] for row in aozora.frequency("きっと", group_by="predicate")}
    shown = rows(koou["predicates"], trigger="きっと")
    assert [row["uses"] for row in shown] == [counted[row["predicate"]] for row in shown]
    assert [row["uses"] for row in shown] == sorted((n for name, n in counted.items() if name), reverse=True)[
        :12
    ]


def test_examples_are_the_sample_that_the_same_seed_draws(page, aozora):
    lines = rows(packed(page)["koou"]["examples"], trigger="決して", family="negative")

    def places(lines):
        return sorted((line["title"], line["sentence_number"], line["response"]) for line in lines)

    of_family = aozora.examples("決して", family="negative", sample=8, seed=7)
    assert places(line for line in lines if line["is_for_family"]) == places(of_family)
    of_ending = aozora.examples("決して", ending="ません", sample=3, seed=7)
    assert places([line for line in lines if line["ending"] == "ません"][:3]) == places(of_ending)


def test_every_bar_and_ending_has_examples(page):
    koou = packed(page)["koou"]
    lines = rows(koou["examples"])
    assert {(row["trigger"], row["family"]) for row in rows(koou["families"])} == {
        (line["trigger"], line["family"]) for line in lines if line["is_for_family"]
    }
    assert {(row["trigger"], row["ending"]) for row in rows(koou["endings"])} <= {
        (line["trigger"], line["ending"]) for line in lines
    }


def test_subcorpora_are_quotation_and_recurring_metadata(page, aozora):
    splits = packed(page)["koou"]["splits"]
    assert sorted(split["columns"][0] for split in splits) == ["author", "in_quote", "ndc"]
    compared = aozora.compare("きっと", group_by="in_quote")
    cells = rows(splits[0]["table"], trigger="きっと")
    assert {(cell["group_values"][0] == "true", cell["family"]): cell["uses"] for cell in cells} == {
        (row["in_quote"], row["family"]): row["uses"] for row in compared
    }
    assert cells[0]["chi2"] == pytest.approx(compared["chi2"][0], abs=1e-6)
    (by_author,) = (split for split in splits if split["columns"] == ["author"])
    assert (
        len({tuple(values) for values in by_author["table"]["group_values"]}) == 10 < by_author["all_groups"]
    )


def test_the_sql_on_the_page_runs_in_order_and_gives_its_tables(page, aozora_db):
    koou = packed(page)["koou"]
    scripts = re.findall(
        r'<details class="sql"><summary>(.*?)</summary>.*?<pre[^>]*>(.*?)</pre>',
        page.read_text("utf-8"),
        re.S,
    )
    with duckdb.connect(aozora_db, read_only=True) as connection:
        made = {name: connection.sql(html.unescape(script)).to_arrow_table() for name, script in scripts}
    for name, table in (("Profile", "families"), ("Endings", "endings")):
        assert made[name]["uses"].to_pylist() == koou[table]["uses"]
    assert made["Examples"]["after"].to_pylist() == koou["examples"]["after"]
    assert (
        made["Subcorpora: Narration and dialogue"]["uses"].to_pylist() == koou["splits"][0]["table"]["uses"]
    )


def test_corpora_stand_side_by_side_and_where_selects(cli, write, tmp_path):
    cli("load", write("a.txt", "たぶん雨だろう。\n" * 6 + "たぶん晴れる。\n"), "--corpus", "news")
    cli("load", write("b.txt", "多分雪だろう。\n" * 4 + "多分来る。\n" * 2), "--corpus", "chat")
    cli("report")
    (split,) = packed(tmp_path / "report.html")["koou"]["splits"]
    assert [(cell["group_values"], cell["family"], cell["uses"]) for cell in rows(split["table"])] == [
        (["chat"], "conjecture", 4),
        (["news"], "conjecture", 6),
        (["chat"], "∅", 2),
        (["news"], "∅", 1),
    ]
    cli("report", "--where", "corpus=chat", "--language", "ja", "-o", "chat.html")
    koou = packed(tmp_path / "chat.html")["koou"]
    assert koou["triggers"]["uses"] == [6]
    assert koou["forms"]["forms"] == []
    assert koou["family_names"]["conjecture"] == "推量"


def test_a_corpus_with_nothing_to_show_says_so_and_mistakes_lose_nothing(corpus_of, tmp_path):
    corpus = corpus_of("猫が寝ている。")
    path = corpus.report(tmp_path / "empty.html")
    written = path.read_text("utf-8")
    assert "no adverb to profile" in written
    for mistake, message in (({"language": "fr"}, "en, ja"), ({"group_by": "genre"}, "The columns are")):
        with pytest.raises(UsageError, match=message):
            corpus.report(path, **mistake)
    assert path.read_text("utf-8") == written
    with pytest.raises(UsageError, match=r"report\.html"):
        corpus.report(tmp_path / "gold.xlsx")


@pytest.mark.parametrize("file", ["report/words.toml", "output/figures/words.toml"])
def test_both_languages_have_every_phrase_with_the_same_blanks(file):
    for key, (english, japanese) in tomllib.loads((PACKAGE / file).read_text("utf-8")).items():
        assert set(re.findall(r"{\w+}", english)) == set(re.findall(r"{\w+}", japanese)), key


def test_classes_run_from_hard_to_easy_with_every_reason_in_japanese(data, corpus_from, tmp_path):
    corpus = corpus_from(data / "ud-gsd" / "dev.bio")
    text = corpus.report(tmp_path / "gsd.html", language="ja").read_text("utf-8")
    shown = re.findall(r'<div class="class">.*?<b>(.*?)</b>.*?<p>(.*?)</p>', text, re.S)
    assert [name for name, _ in shown] == [name for name in corpus.difficulty()["class"] if name != "ALL"]
    assert not [reason for _, reason in shown if re.search("[a-z]{4}", reason)]


def test_a_stray_argument_is_not_taken_for_predictions(cli):
    assert "--trigger" in cli("report", "きっと", status=2).stderr


def test_a_page_holds_no_path_and_no_column_that_it_does_not_show(write, corpus_from, tmp_path):
    def saved(name, content):
        return write(f"SECRET-folder/{name}", content)

    rows = "".join(
        f"{text},SECRET-{number}\n" for number, text in enumerate(["きっと雨だろう。", "きっと晴れる。"] * 4)
    )
    text = saved("texts.csv", "text,mail\n" + rows)
    gold = saved(
        "gold.csv",
        "trigger,response,label,judge,memo,check\nきっと,だろう,○,SECRET-judge,SECRET-memo,○\nきっと,晴れる,×,,,×\n",
    )
    examples = Path(__file__).parents[1] / "examples" / "entities"
    labelled = saved("test.bio", (examples / "test.bio").read_bytes())
    systems = [saved(f"{name}/run.bio", (examples / f"{name}.bio").read_bytes()) for name in ("crf", "rules")]
    classes = [name for name in corpus_from(labelled).classes()["class"] if name != "ALL"]
    scores = saved(
        "scores.csv",
        "class,f1,note\n" + "".join(f"{name},0.{5 + len(name)},SECRET-note\n" for name in classes),
    )
    uses = corpus_from(text).uses("きっと")
    coded = saved(
        "coded.csv", "id,trigger,ending,memo\n" + "".join(f"{id},きっと,∅,SECRET-memo\n" for id in uses["id"])
    )
    for source, options in (
        (text, {"coded": coded}),
        (text, {"gold": gold}),
        (labelled, {"predictions": systems}),
        (labelled, {"scores": scores}),
    ):
        page = corpus_from(source).report(tmp_path / "report.html", **options)
        whole = page.read_text("utf-8") + str(packed(page))
        assert re.findall(r"SECRET-.{,40}", whole) == []
        assert tmp_path.name not in whole
    labels = saved("labels.csv", (examples / "labels.csv").read_bytes())
    page = corpus_from(labelled, labels=labels).report(tmp_path / "report.html")
    assert "SECRET" not in page.read_text("utf-8")


@pytest.mark.parametrize("options", [{}, {"group_by": "sex"}, {"where": "sex=f"}])
def test_a_page_holds_only_the_columns_of_a_metadata_table_that_it_reads(write, db, tmp_path, options):
    texts = ["きっと雨だろう。", "きっと晴れる。"] * 4
    koousql.load(write("a.csv", "text,who\n" + "".join(f"{text},w{n}\n" for n, text in enumerate(texts))), db)
    people = "".join(f"w{n},{'fm'[n // 4]},SECRET-{n}\n" for n in range(len(texts)))
    with koousql.open(db, metadata=write("people.csv", "who,sex,mail\n" + people)) as corpus:
        page = corpus.report(tmp_path / "report.html", **options)
        assert corpus.uses("きっと")["mail"][0] == "SECRET-0"
    assert "SECRET" not in page.read_text("utf-8") + str(packed(page))
    if "where" not in options:
        assert [each["columns"] for each in packed(page)["koou"]["splits"]] == [["sex"]]


def test_the_evaluation_takes_the_min_count_that_its_notes_advise(corpus_of, write, tmp_path, caplog):
    corpus, gold = (
        corpus_of("きっと雨だろう。", "雪。"),
        write("gold.csv", "trigger,response\nきっと,だろう\n"),
    )
    for min_count, is_unreachable in ((3, True), (1, False)):
        caplog.clear()
        corpus.report(tmp_path / "report.html", gold=gold, min_count=min_count)
        assert ("No measure can rank" in caplog.text) == is_unreachable


def test_every_index_and_measure_is_defined():
    terms = tomllib.loads((PACKAGE / "report" / "glossary.toml").read_text("utf-8"))
    # A report has no --tune-on.
    assert all(terms[name]["higher"] for name in (*INDICES, *PAPER_MEASURES) if name != "ci_tuned")


@pytest.mark.parametrize(
    ("field", "values", "periods"),
    [
        ("year", [1901, 1909, 1990], [1900, 1990]),
        ("date", ["2020-01-05", "2020-01-20", "2020-03-01"], [1577836800000, 1583020800000]),
        ("person_id", [1, 2, 3], None),
    ],
)
def test_a_trend_has_periods_that_suit_the_dates(write, corpus_from, tmp_path, field, values, periods):
    text = "たぶん雨だろう。" * 5 + "たぶん晴れる。" * 3
    corpus = corpus_from(
        write("a.jsonl", "\n".join(json.dumps({field: each, "text": text}) for each in values))
    )
    trends = packed(corpus.report(tmp_path / "report.html"))["koou"]["trends"]
    points = [point for each in trends for point in each["figures"][0][1]["vconcat"][0]["data"]["values"]]
    assert (sorted({point["x"] for point in points}) or None) == periods
