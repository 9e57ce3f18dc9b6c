"""Change over time: dates, Aozora's years, metadata after the load, the trend test and its figure."""

import json
import zipfile
from datetime import date
from xml.etree import ElementTree

import pytest
from helpers import documents_in
from scipy import stats

import koousql

# By year: the uses of たぶん with だろう, and all its uses.
COUNTS = {1900: (1, 8), 1910: (0, 5), 1930: (6, 10), 1960: (8, 9)}
CATALOGUE = """作品ID,作品名,副題,初出,分類番号,文字遣い種別,姓,名,役割フラグ,生年月日
000012,雨,,「新潮」1915（大正4）年11月号,NDC 913,新字新仮名,鈴木,花子,翻訳者,1900-01-01
000012,雨,,「新潮」1915（大正4）年11月号,NDC 913,新字新仮名,山田,竜一,著者,1880-03-01
000013,雪,,「1984年」昭和2年,NDC 914,新字新仮名,山田,竜一,著者,1880-03-01
000014,雪,,「1984年」昭和2年,NDC 914,旧字旧仮名,山田,竜一,著者,1880-03-01
"""
WORK = (
    "{}\n山田龍一\n\nきっと来る。\n\n底本：「全集」\n　　　1990（平成2）年発行\n"
    "{}入力：甲\n1999年1月1日公開\n青空文庫作成ファイル：\n"
)


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    folder = tmp_path_factory.mktemp("time")
    records = [
        {
            "text": "たぶん雨だろう。" * k + "たぶん晴れる。" * (n - k),
            "year": year,
            "day": f"{year}/1/5",
            "speaker": year % 20,
        }
        for year, (k, n) in COUNTS.items()
    ] + [{"text": "たぶん雨だろう。", "day": "NA", "speaker": 7}]
    (folder / "a.jsonl").write_text("\n".join(map(json.dumps, records)))
    koousql.load(folder / "a.jsonl", folder / "a.duckdb")
    return folder / "a.duckdb"


@pytest.fixture(scope="module")
def corpus(database):
    with koousql.open(database) as corpus:
        yield corpus


def z_of(scores):
    """Cochran and Armitage's z is Pearson's r over the uses, times the root of their number."""
    uses = [
        (score, use < k) for score, (k, n) in zip(scores, COUNTS.values(), strict=True) for use in range(n)
    ]
    return stats.pearsonr(*zip(*uses, strict=True)).statistic * len(uses) ** 0.5


@pytest.mark.parametrize(
    ("group", "scores"), [("year", COUNTS), ("day", [date(year, 1, 5).toordinal() for year in COUNTS])]
)
def test_the_trend_equals_scipys(corpus, group, scores):
    result = corpus.compare("たぶん", group_by=[group, "in_quote"], family="conjecture")
    first = result.to_dicts()[0]
    assert first["trend_z"] == pytest.approx(z_of(scores))
    assert first["trend_p"] == pytest.approx(2 * stats.norm.sf(z_of(scores)))
    assert result.notes[-1].endswith("the trend leaves out: 1.")


def test_one_period_has_no_trend_and_a_text_no_test(corpus):
    assert set(corpus.compare("たぶん", where="year = 1930", group_by="year")["trend_z"]) == {None}
    assert "trend_z" not in corpus.compare("たぶん", group_by="document").columns


def test_a_date_is_a_date_and_still_a_text(corpus):
    assert corpus.frequency("たぶん", where="day >= '1910-01-05'", group_by="day")["day"][0] == date(
        1910, 1, 5
    )
    assert corpus.frequency("たぶん", where="day=1930-01-05")["uses"] == [10]
    assert corpus.frequency("たぶん", where="day >= '1930'", group_by="left(day, 4) as y")["y"][:2] == [
        "1930",
        "1960",
    ]


def test_the_figure_has_a_point_for_a_share_of_zero_and_each_periods_n(corpus, tmp_path):
    corpus.endings("たぶん", families=True, group_by="year").save(tmp_path / "a.svg", language="ja")
    parts = list(ElementTree.parse(tmp_path / "a.svg").iter())
    assert sum(each.get("aria-roledescription") == "point" for each in parts) == 8
    assert [each.text for each in parts if each.get("aria-roledescription") == "text mark"] == [
        "8",
        "5",
        "10",
        "9",
    ]
    assert {"たぶん", "n = 32", "推量", "year", "1930"} <= {each.text for each in parts}


def test_png_and_pdf_carry_their_own_japanese_font(corpus, tmp_path):
    result = corpus.frequency("たぶん", group_by="day")
    result.save(tmp_path / "a.png")
    result.save(tmp_path / "a.pdf", language="ja")
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    assert b"NotoSansCJKjp" in (tmp_path / "a.pdf").read_bytes()


@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("s.csv", "Speakers\n\nSpeaker,age\n00,３０\n１０,60\n99,20\n"),
        ("s.json", '{"a": {"speaker": 0, "age": 30}, "b": {"speaker": 10, "age": 60}, "c": {"speaker": 99}}'),
    ],
)
def test_a_table_is_joined_after_the_load_by_a_shared_field(database, write, name, table):
    with koousql.open(database, metadata=write(name, table)) as corpus:
        result = corpus.frequency("たぶん", group_by="age + 1 as next")
    assert dict(zip(result["next"], result["uses"], strict=True)) == {31: 17, 61: 15, None: 1}
    assert [note.lower() for note in result.notes] == [
        "metadata rows that match nothing (99): 1",
        "documents with no metadata row (by speaker: 7): 1",
    ]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("name,age\n0,30\n", "Their fields: .*speaker"),
        ("speaker,age\n0,30\n0,31\n", "already has a row, on line 2"),
        ("speaker,age\nx,30\n", "its rows name x"),
    ],
)
def test_a_table_that_cannot_be_joined_is_refused(database, write, table, message):
    with (
        koousql.open(database, metadata=write("s.csv", table)) as corpus,
        pytest.raises(koousql.InputError, match=message),
    ):
        corpus.frequency("たぶん", group_by="age")


@pytest.mark.parametrize(
    ("note", "year"),
    [
        ("", None),
        (
            "初出：「1890年の雑誌」\n　　　1923年（大正12年）4月、1921（大正10）年1月\n※1800年は注です。\n",
            1921,
        ),
        ("初出：不詳\n", None),
    ],
)
def test_a_works_year_is_the_earliest_of_its_first_printing(write, note, year):
    ((_, _, metadata),) = documents_in(write("a.txt", WORK.format("雨", note)))
    assert metadata.get("year") == year


def test_aozoras_catalogue_finds_a_work_by_its_number_or_its_title(write, db):
    write("works/yuki.txt", WORK.format("雪", ""))
    with zipfile.ZipFile(works := write("works/12_ruby_5.zip", ""), "w") as file:
        file.writestr("ame.txt", WORK.format("あめ", "").replace("来る", "降る"))
    with zipfile.ZipFile(catalogue := write("list.zip", ""), "w") as file:
        file.writestr("list_person_all_extended_utf8.csv", CATALOGUE)
    koousql.load(works.parent, db)
    groups = "year, author, translator, birth_year, 文字遣い種別"
    with (
        koousql.open(db, metadata=catalogue) as joined,
        koousql.open_files(works.parent, metadata=catalogue) as loaded,
    ):
        for corpus in (joined, loaded):
            assert [tuple(row.values())[1:6] for row in corpus.frequency("きっと", group_by=groups)] == [
                (1915, "山田竜一", "鈴木花子", 1880, "新字新仮名"),
                (1927, "山田竜一", None, 1880, None),
            ]
