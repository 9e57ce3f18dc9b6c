import csv
import json
import os
import subprocess
import sys

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from rich.cells import cell_len

import koousql
from koousql.output import Layout
from koousql.output.terminal import aligned_lines

HOSTILE = ["=1+1", "[/b][sic]:smile:", "<script>{{ x }}", "'; drop table t; --", "猫\x1b[2J", "a|b_ & 5%"]


@pytest.fixture
def hostile(corpus_of):
    return corpus_of(*HOSTILE, format="lines").sql("select text from sentences order by sentence_id")


def test_columns_align_in_cells_not_characters():
    table = pa.table({"word": ["きっと", "ｷｯﾄ", "a"], "n": [1, 20, 300]})
    assert {cell_len(line) for line in aligned_lines(table, Layout())} == {11}


def test_a_narrow_terminal_folds_text_and_names_what_it_leaves_out():
    table = pa.table({"text": ["猫" * 30], "first": [1], "second": [2], "third": [3]})
    lines = list(aligned_lines(table, Layout(keep=["third"]), 32))
    assert max(map(cell_len, lines)) <= 32
    assert "".join(lines).count("猫") == 30
    assert "third" in lines[0]
    assert "No room for: second" in "".join(lines)


def test_text_stays_text_on_a_terminal_and_in_documents(hostile, tmp_path):
    assert all(text in repr(hostile) for text in HOSTILE[:4])
    assert "\x1b" not in repr(hostile)
    assert "&lt;script&gt;" in hostile._repr_html_()
    for name, escaped in (("t.md", r"a\|b\_ \& 5%"), ("t.tex", r"a\textbar{}b\_ \& 5\%")):
        hostile.save(tmp_path / name)
        assert escaped in (tmp_path / name).read_text("utf-8")


def test_text_stays_text_in_files(hostile, tmp_path):
    for name in ("t.csv", "t.json", "t.parquet", "t.xlsx"):
        hostile.save(tmp_path / name)
    with (tmp_path / "t.csv").open(encoding="utf-8") as file:
        assert [row["\ufefftext"] for row in csv.DictReader(file)] == ["'=1+1", *HOSTILE[1:]]
    assert [row["text"] for row in json.loads((tmp_path / "t.json").read_bytes())] == HOSTILE
    assert pq.read_table(tmp_path / "t.parquet")["text"].to_pylist() == HOSTILE
    cell = openpyxl.load_workbook(tmp_path / "t.xlsx").active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_only_display_formats_round(cli, write):
    asking = ("sql", "select -1 / 3 as x, 0 / 0 as y", "--from", write("a.txt", "雨。"), "--format")
    assert cli(*asking, "tsv").stdout == "x\ty\n-0.3333333333333333\t\n"
    assert json.loads(cli(*asking, "json").stdout) == [{"x": -1 / 3, "y": None}]
    assert "| -0.333 |" in cli(*asking, "markdown").stdout


def test_results_convert_to_data_frames(hostile):
    assert list(hostile.to_pandas()["text"]) == hostile.to_polars()["text"].to_list() == HOSTILE
    assert pa.table(hostile) == hostile.to_arrow()


def test_sql_comes_from_an_argument_a_file_or_standard_input(cli, write, db):
    koousql.load(write("a.txt", "雨。雪。"), db)
    query = "select count(*) as n from sentences"
    for arguments in ([query], ["-f", write("q.sql", "\ufeff" + query)], ["q.sql"], []):
        assert cli("sql", *arguments, "--format", "csv", stdin=query).stdout == "n\n2\n"


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["sql", "delete from stored_sentences"], 1, "read-only"),
        (["sql", "from nowhere"], 1, "nowhere does not exist"),
        (["query", "measures", "--by", "yatse"], 2, 'Did you mean "yates"'),
        (["query", "measures", "--top", "-1"], 2, "--top must be 0 or more"),
        (["query", "measures", "--nonsense"], 2, "No such option"),
        (["info", "--format", "xlsx"], 2, "-o result.xlsx"),
        (["info", "-o", "no/folder.csv"], 1, f"cannot write no{os.sep}folder.csv"),
        (["info", "--corpus", "other"], 1, "It holds: main"),
        (["info", "--db", "none.duckdb"], 1, "there is no database"),
    ],
)
def test_a_wrong_call_gets_a_message_and_its_status(cli, write, db, arguments, status, message):
    koousql.load(write("a.txt", "きっと雨。"), db)
    assert message in cli(*arguments, status=status).stderr


def test_closed_streams_end_a_command_cleanly(write, db):
    def run(*arguments, closed):
        command = [sys.executable, "-m", "koousql", *arguments, "--db", db]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            getattr(process, closed).close()
            return (process.stdout if closed == "stderr" else process.stderr).read(), process.wait()

    assert run("load", write("a.txt", "雨。"), closed="stderr") == (b"", 0)
    assert run("sql", "from range(100_000)", "--format", "csv", closed="stdout") == (b"", 1)
    if sys.platform != "win32":
        command = [sys.executable, "-m", "koousql", "info", "--db", db]
        done = subprocess.run(command, stderr=subprocess.PIPE, preexec_fn=lambda: os.close(1))
        assert (done.stderr, done.returncode) == (b"error: [Errno 9] Bad file descriptor\n", 1)


def test_a_file_that_the_sql_reads_is_not_replaced(corpus_of, write):
    path = write("it's.csv", "a\n1\n")
    result = corpus_of("雨。").sql(f"from '{path.as_posix().replace(chr(39), chr(39) * 2)}'")
    with pytest.raises(koousql.InputError, match="is an input"):
        result.save(path)
