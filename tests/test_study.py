import csv
import json
import random
import shutil
import subprocess
from collections import Counter

import openpyxl
import pytest
from scipy import stats

import koousql
from koousql.database import Query
from koousql.db.relations import Sql
from koousql.db.store import Connection
from koousql.koou.profiles import comparison

WORKS = [
    {
        "id": "a",
        "author": "甲",
        "year": 1921,
        "text": "きっと雨だろう。「いや。\nきっと晴れるでしょう。きっとだ」きっと雪だ。",
    },
    {
        "id": "b",
        "author": "乙",
        "year": 1935,
        "text": "「閉じ忘れ。屹度降るだろう。やはり雨だ。やっぱり雨だ。",
    },
    {"id": "c", "author": "乙", "year": 1938, "text": "猫が寝た。"},
]


def as_lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


@pytest.fixture(scope="module")
def works(tmp_path_factory):
    path = tmp_path_factory.mktemp("works") / "works.jsonl"
    path.write_text(as_lines(WORKS), "utf-8")
    with koousql.open_files(path) as corpus:
        yield corpus


def counts(result, *keys):
    return {tuple(row[key] for key in keys): row["uses"] for row in result}


def test_a_quotation_spans_sentences_and_an_unclosed_one_does_not_count(works):
    assert works.uses("きっと")["in_quote"] == [False, True, True, False, False]


def test_the_frequency_table_counted_by_hand(works):
    rows = works.frequency("きっと", where="author = '甲'", group_by="in_quote")
    # Inside: いや 。 / きっと 晴れる でしょう 。 / きっと だ
    assert [(row["uses"], row["words"], row["per_million"]) for row in rows] == [(2, 10, 2e5), (2, 8, 2.5e5)]
    assert counts(works.frequency("きっと", group_by="year"), "year") == {(1921,): 4, (1935,): 1, (1938,): 0}


@pytest.mark.parametrize(
    "where", ["author = '乙'", "author=乙", "YEAR >= 1930", ["year > 1", "document <> 'a'"]]
)
def test_where_selects_uses_and_sentences(works, where):
    assert counts(works.endings("きっと", where=where), "ending") == {("だろう",): 1}
    (row,) = works.measures("きっと", where=where, min_count=1, by="co", top=1)
    assert (row["response"], row["a"], row["b"], row["c"], row["d"]) == ("だろう", 1, 0, 0, 4)


def test_an_expression_makes_groups_and_totals_add_up(works):
    rows = works.endings("きっと", group_by="year // 10 * 10 as decade", wide=True).to_dicts()
    assert [list(row.values())[1:] for row in rows] == [
        ["1920", 2, 1, 1, 4],
        ["1930", 1, 0, 0, 1],
        ["TOTAL", 3, 1, 1, 5],
    ]


@pytest.mark.parametrize(
    ("where", "message"),
    [
        ("auther = '甲'", r"(?s)auther.*author \(text\), year \(bigint\)"),
        ("author in ('甲', '丙')", '(?s)"丙".*乙, 甲'),
    ],
)
def test_an_unknown_column_or_value_lists_what_exists(works, where, message):
    with pytest.raises(koousql.UsageError, match=message):
        works.endings("きっと", where=where)


def test_forms_are_merged_with_a_note_or_kept_apart(works):
    assert "やっぱり 1, やはり 1" in works.endings("やはり").notes[0]
    assert set(works.endings("やはり", by_form=True)["trigger"]) == {"やはり", "やっぱり"}
    rows = works.measures("きっと", by_form=True, min_count=1, top=1)
    assert [(row["trigger"], row["a"] + row["c"]) for row in rows] == [("きっと", 3), ("屹度", 1)]


def test_corpora_are_compared_under_one_name(write, db):
    koousql.load(write("a.txt", "たぶん雨だろう。"), db, "talk")
    koousql.load(write("b.txt", "多分雪だろう。多分雨だろう。きっとだ。"), db, "books")
    with koousql.open(db) as corpora:
        rows = corpora.frequency(["多分", "きっと"], group_by="corpus")
        assert counts(rows, "trigger", "corpus") == {
            ("多分", "books"): 2,
            ("多分", "talk"): 1,
            ("きっと", "books"): 1,
            ("きっと", "talk"): 0,
        }
        with pytest.raises(koousql.UsageError, match="talk, books"):
            corpora.endings("たぶん")


def test_groups_add_up_to_the_whole_on_real_text(aozora):
    grouped = Counter()
    for row in aozora.endings("きっと", top=0, group_by=["author", "in_quote"]):
        grouped[row["ending"], row["family"]] += row["uses"]
    assert grouped == counts(aozora.endings("きっと", top=0), "ending", "family")
    assert sum(aozora.frequency("きっと", group_by="in_quote")["words"]) == aozora.info()["words"][0]


@pytest.mark.parametrize("seed", range(30))
def test_the_tests_equal_scipys(seed):
    generator = random.Random(seed)
    height, width = (2, 2) if seed % 2 else (generator.randint(2, 12), generator.randint(2, 6))
    table = [
        [generator.randint(1, generator.choice([4, 30, 200])) for _ in range(width)] for _ in range(height)
    ]
    cells = ", ".join(
        f"('t{i:02}', 0, 'f{j}', 1, {n})" for i, row in enumerate(table) for j, n in enumerate(row)
    )
    with Connection() as connection:
        connection.run(
            f"create table family_counts as from (values {cells}) t (trigger, grouped, family, place, uses)"
        )
        rows = Query(connection).records(comparison(Sql("family_counts"), groups=()))
    test = stats.chi2_contingency(table, correction=False)
    expected = (test.statistic, test.dof, test.pvalue, stats.contingency.association(table))
    assert [rows[0][name] for name in ("chi2", "df", "p", "cramers_v")] == pytest.approx(
        expected, rel=1e-8, abs=0
    )
    if (height, width) == (2, 2):
        assert rows[0]["fisher_p"] == pytest.approx(stats.fisher_exact(table).pvalue, rel=1e-8)
    total = sum(map(sum, table))
    for row in rows:
        # An adjusted residual squared is the chi-square of its cell against the rest.
        i, j = int(row["trigger"][1:]), int(row["family"][1:])
        across, down, cell = sum(table[i]), sum(each[j] for each in table), table[i][j]
        collapsed = [[cell, across - cell], [down - cell, total - across - down + cell]]
        alone = stats.chi2_contingency(collapsed, correction=False)
        assert (row["residual"] ** 2, row["residual_p"]) == pytest.approx((alone.statistic, alone.pvalue))
        assert (row["residual"] > 0) == (cell > test.expected_freq[i][j])


def test_own_endings_are_counted_exactly(corpus_of, write):
    corpus = corpus_of(
        "たぶん雨なのではないだろうか。", "たぶん雨の予感。", "たぶん「予感」だ。", "たぶん雨だろう。"
    )
    endings = write("own.csv", "形式,分類\n〜のではないだろうか,疑い\nない,否定\n予感,勘\n")
    assert counts(corpus.endings("たぶん", endings=endings), "ending", "family") == {
        ("のではないだろうか", "疑い"): 1,
        ("予感", "勘"): 1,
        ("∅", "∅"): 2,
    }
    assert corpus.endings("たぶん", endings=endings).notes == ["No use ends in: ない."]


def test_ids_survive_reloading_in_another_order_and_appending(works, write, db):
    koousql.load(write("x.jsonl", as_lines(WORKS[1:])), db)
    koousql.load(write("y.jsonl", as_lines(WORKS[:1])), db, append=True)
    with koousql.open(db) as corpus:
        assert sorted(corpus.uses("きっと")["id"]) == sorted(works.uses("きっと")["id"])


def corrected_sheet(works, path):
    """Sorted backwards; the last use is excluded, one ∅ becomes でしょう, and a column is added."""
    works.uses("きっと").save(path)
    book = openpyxl.load_workbook(path)
    header, *rows = (list(row) for row in book.active.values)
    rows[4][header.index("exclude")] = "×"
    rows[2][header.index("ending")] = "でしょう"
    book.active.delete_rows(1, 6)
    for row, person in zip([header, *reversed(rows)], ["人称", 3, 3, 1, 1, 3], strict=True):
        book.active.append([*row, person])
    book.save(path)
    return path


CORRECTED = {("でしょう", "conjecture"): 2, ("だろう", "conjecture"): 1, ("∅", "∅"): 1}


def test_a_corrected_sheet_changes_the_profile_by_its_corrections(works, tmp_path):
    sheet = corrected_sheet(works, tmp_path / "uses.xlsx")
    assert counts(works.endings(coded=sheet), "ending", "family") == CORRECTED
    by_person = works.endings("きっと", coded=sheet, group_by="人称", families=True)
    assert counts(by_person, "人称", "family") == {
        ("1", "conjecture"): 2,
        ("3", "conjecture"): 1,
        ("3", "∅"): 1,
    }
    assert works.accuracy(coded=sheet)["accuracy"] == [0.75, 0.75]
    assert len(works.examples("きっと", ending="でしょう", coded=sheet)) == 2


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
@pytest.mark.parametrize("target", ["xlsx", "csv:Text - txt - csv (StarCalc):44,34,64"])
def test_a_corrected_sheet_survives_libreoffice(works, tmp_path, target):
    sheet = corrected_sheet(works, tmp_path / "uses.xlsx")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run(
        ["soffice", profile, "--convert-to", target, "--outdir", tmp_path / "saved", sheet], check=True
    )
    (saved,) = (tmp_path / "saved").iterdir()
    # The second target is Shift JIS, which has no ∅.
    assert counts(works.endings(coded=saved), "ending", "family") == CORRECTED


def test_a_blank_sample_gives_nothing_away_and_a_stray_row_is_named(works, write):
    sample = works.sample("きっと", size=3)
    assert (len(sample), set(sample["ending"] + sample["family"])) == (3, {None})
    sheet = write("s.csv", f"id,trigger,ending\n{sample['id'][0]},きっと,0\nu0,きっと,だろう\n")
    with pytest.raises(koousql.InputError, match=r"s\.csv, line 3: u0 is no use"):
        works.endings(coded=sheet)


def write_hits(path, rows):
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, delimiter="\t")
        writer.writerows([["サンプル ID", "開始位置", "前文脈", "キー", "後文脈", "出版年"], *rows])
    return path


def test_only_the_key_of_a_hit_is_a_use_and_a_cut_sentence_is_apart(tmp_path, db):
    rows = [
        ["A", 10, "|朝|だ|。#", "きっと", "|雨|だろう[助動詞]|。#きっと|雪|だ|。", 1990],
        ["A", 20, "きっと|雨|だろう|。#", "きっと", "|雪|だ|#次|の", 1990],
        ["B", 10, "", "きっと", "|明日|の|朝|に|は", 2001],
    ]
    koousql.load(write_hits(tmp_path / "a.txt", rows[:1]), db, format="chunagon")
    koousql.load(write_hits(tmp_path / "b.txt", rows[1:]), db, format="chunagon", append=True)
    with koousql.open(db) as hits:
        assert counts(hits.endings("きっと", group_by="出版年"), "出版年", "ending") == {
            (1990, "だろう"): 1,
            (1990, "∅"): 1,
            (2001, "(cut off)"): 1,
        }
        with pytest.raises(koousql.InputError, match="no word or phrase"):
            hits.endings("雨")
        with pytest.raises(koousql.DatabaseError, match=r"(?s)no background.*endings"):
            hits.measures("きっと")


def test_hits_cut_from_real_text_give_its_profile(aozora, tmp_path, corpus_from):
    adverbs = ["決して", "きっと", "おそらく", "もし", "まるで"]
    uses = aozora.uses(adverbs, context=3)
    rows = [[use["id"], 1, use["before"][-80:], use["key"], use["after"][:80], 1] for use in uses]
    hits = corpus_from(write_hits(tmp_path / "hits.txt", rows), format="chunagon")
    whole, cut = (
        {
            (row["trigger"], row["family"]): row["share"]
            for row in corpus.endings(adverbs, families=True, top=0)
        }
        for corpus in (aozora, hits)
    )
    assert max(abs(whole.get(key, 0) - cut.get(key, 0)) for key in whole | cut) < 0.05


def test_a_trigger_is_named_by_the_corpus_that_uses_it_most(db):
    koousql.load_texts(["屹度来る。"], db, "few")
    koousql.load_texts(["きっと来る。", "きっと行く。"], db, "many")
    with koousql.open(db, ["few", "many"]) as corpora:
        assert set(corpora.frequency("屹度")["trigger"]) == {"きっと"}
