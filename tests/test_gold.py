"""Gold tables as people save them, and the guard that keeps them."""

import shutil
import subprocess

import openpyxl
import pytest

import koousql
from koousql.files.source import Source
from koousql.koou.gold import read_gold

LINES = [
    "=1+1たぶん雨が降るだろう。",
    "多分彼は来るだろう。",
    'たぶん"雪",だろう。',
    "たぶん晴れる。",
    "猫が寝る。",
]
PAIRS = [("たぶん", "だろう", True), ("たぶん", "は", False)]


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    path = tmp_path_factory.mktemp("gold") / "text.txt"
    path.write_text("\n".join(LINES), "utf-8")
    with koousql.open_files(path) as corpus:
        yield corpus


def pairs(path):
    return [(row.trigger, row.response, row.is_correct) for row in read_gold(Source.of(path)).rows]


def fill(path, column, values):
    workbook = openpyxl.load_workbook(path)
    headings = [cell.value for cell in workbook.active[1]]
    place = [*headings, column].index(column) + 1
    for row, value in enumerate([column, *values], 1):
        workbook.active.cell(row, place, value)
    workbook.save(path)


@pytest.mark.parametrize(
    "content",
    [
        "\ufefftrigger,response,label\r\nたぶん,だろう,○\r\nたぶん,は,×",
        "正解データ,,\n,,\n呼要素,応要素,判定\nたぶん,〜だろう,〇\n,,\nたぶん,は,✕\n",
        "LABEL\tTrigger\t Response \nTRUE\tたぶん\tだ ろう\nNo\tたぶん\tは",
        "副詞;文末;正誤\nたぶん;だろう;1.0\nたぶん;は;０\nたぶん;∅;1",
        "呼要素,応要素,判定\nたぶん,だろう,○\nたぶん,は,×\n".encode("cp932"),
    ],
)
def test_a_table_reads_the_same_however_it_is_saved(write, content):
    assert pairs(write("gold.csv", content)) == PAIRS


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("trigger,response,label\nたぶん,だろう,○\n\nたぶん,は,△", 'line 4: the label "△"'),
        ("trigger,response,label\nたぶん,だろう,-1", 'line 2: the label "-1"'),
        ("trigger,response,label\nたぶん,だろう,○\n,は,×", "line 3: the row has no trigger"),
        ("trigger,response,label\nたぶん,だろう,○\n多分,だろう,×", "line 3: .* opposite label in line 2"),
        ("trigger,response,OK?\nたぶん,だろう,○\nたぶん,は,×", '"OK\\?" seems to hold labels'),
        ("trigger,response,label\nたぶん,だろう,", "no row has a label"),
        ("たぶん,だろう,○", "found no header"),
    ],
)
def test_a_bad_table_is_named_with_its_line(corpus, write, content, message):
    with pytest.raises(koousql.InputError, match=f"gold.csv.*{message}"):
        corpus.precision(gold=write("gold.csv", content))


def test_any_spelling_finds_the_trigger(corpus, write):
    gold = write("gold.csv", "trigger,response\n多分,だろう\nたぶん,だろう")
    result = corpus.precision("たぶん", gold=gold, by="co", top=1)
    assert (result["gold"], result["precision"]) == ([1, 1], [1, 1])


def test_a_pattern_comes_back_from_its_pool_as_it_was_typed(corpus, tmp_path):
    pattern = "たぶん 彼 [助詞]"  # with no spaces it would not find 多分
    corpus.pool(pattern, min_count=1, examples=0).save(path := tmp_path / "pool.xlsx")
    fill(path, "label", ["○"])
    for named in (pattern, None):
        assert corpus.precision(named, gold=path, by="co", min_count=1)["trigger"] == [pattern, "MEAN"]


def test_a_filled_sample_is_a_gold_table(corpus, tmp_path):
    corpus.sample("たぶん").save(path := tmp_path / "sample.xlsx")
    fill(path, "ending", ["だろう", "だろう", "雪", "∅"])
    fill(path, "exclude", [None, None, "×"])
    assert pairs(path) == [("たぶん", "だろう", True)]


@pytest.mark.parametrize("field", ["label", "評価"])
def test_a_samples_metadata_is_not_taken_for_its_labels(write, corpus_from, tmp_path, field):
    reviews = corpus_from(write("reviews.csv", f"text,{field}\nたぶん雨だろう。,0\nたぶん雪でしょう。,1\n"))
    reviews.sample("たぶん").save(path := tmp_path / "sample.xlsx")
    fill(path, "ending", ["だろう", "でしょう"])
    assert pairs(path) == [("たぶん", "だろう", True), ("たぶん", "でしょう", True)]
    assert "labels are not read" in read_gold(Source.of(path)).notes[0]


@pytest.mark.parametrize(
    ("sheet", "column", "value"),
    [
        ("pool", "label", "○"),
        ("pool", "label", "△"),
        ("pool", "memo", "?"),
        ("sample", "ending", "∅"),
        ("sample", "sense", "guess"),
        ("uses", "exclude", "×"),
        ("uses", "ending", "まい"),
        ("measures", "判定", 1),
    ],
)
def test_a_filled_sheet_is_never_overwritten(corpus, tmp_path, sheet, column, value):
    path, blank = tmp_path / "sheet.xlsx", getattr(corpus, sheet)("たぶん")
    blank.save(path)
    blank.save(path)
    fill(path, column, [value])
    filled = path.read_bytes()
    for result in (blank, corpus.endings("たぶん")):
        with pytest.raises(koousql.InputError, match="left untouched"):
            result.save(path)
    assert path.read_bytes() == filled


@pytest.mark.parametrize(
    "content",
    [
        "呼要素,応要素,判定\nたぶん,だろう,○\n".encode("cp932"),
        b"trigger,response\na,b",
        b"trigger,response,label\na,b,1,2",
    ],
)
def test_the_command_line_keeps_a_typed_table(cli, write, content):
    gold = write("gold.csv", content)
    done = cli("query", "measures", "--from", write("text.txt", "\n".join(LINES)), "-o", gold, status=1)
    assert "left untouched" in done.stderr
    assert gold.read_bytes() == content


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "parquet"])
def test_results_overwrite_each_other(corpus, tmp_path, suffix):
    for result in (
        corpus.measures(),
        corpus.examples("たぶん"),
        corpus.endings(),
        corpus.pool("たぶん"),
        corpus.sample("たぶん"),
        corpus.info(),
    ):
        result.save(tmp_path / f"out.{suffix}")
    assert [path.name for path in tmp_path.iterdir()] == [f"out.{suffix}"]


def test_pooling_onto_the_gold_keeps_every_row_and_the_old_file(corpus, write):
    content = "副詞,応要素,判定,memo\n多分,だろう,1,sure\nたぶん,でしょう,0,\nまさか,まい,1,\n"
    gold = write("gold.csv", content)
    corpus.pool("たぶん", gold=gold, min_count=1, top=0).save(gold)
    labelled = [pair for pair in pairs(gold) if pair[2] is not None]
    assert labelled == [("多分", "だろう", True), ("たぶん", "でしょう", False), ("まさか", "まい", True)]
    assert ("たぶん", "晴れる", None) in pairs(gold)
    assert ("たぶん", "だろう", None) not in pairs(gold)
    assert "sure" in gold.read_text("utf-8")
    assert gold.with_name("gold.old1.csv").read_text("utf-8") == content


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_a_sheet_survives_libreoffice(corpus, tmp_path):
    pool = corpus.pool("たぶん", min_count=1, examples=1)
    assert any(text.startswith("=1+1") for text in pool["examples"])
    pool.save(path := tmp_path / "pool.xlsx")
    assert openpyxl.load_workbook(path).active.data_validations.dataValidation[0].formula1 == '"○,×"'
    fill(path, "label", ["○", "×", 1, False])
    corpus.pool(gold=path, min_count=1, examples=1).save(text := tmp_path / "text.csv")
    expected = corpus.pool(gold=path, min_count=1, examples=1).to_dicts()
    assert [row["label"] for row in expected[:5]] == ["○", "×", "○", "×", None]
    office = ["soffice", f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}", "--headless"]
    for format in ("xlsx", "csv:Text - txt - csv (StarCalc):44,34,76"):
        folder = tmp_path / format[:3]
        for source, reading in ((path, []), (text, ["--infilter=Text - txt - csv (StarCalc):44,34,76"])):
            subprocess.run(
                [*office, *reading, "--convert-to", format, "--outdir", folder, source],
                check=True,
                capture_output=True,
            )
        saved = list(folder.iterdir())
        assert len(saved) == 2
        for each in saved:
            assert pairs(each) == pairs(path)
            assert corpus.pool(gold=each, min_count=1, examples=1).to_dicts() == expected
    assert "=1+1【たぶん】" in (tmp_path / "csv" / "pool.csv").read_text("utf-8")
