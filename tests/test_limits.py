import gzip
import shutil
import subprocess
import sys
import zipfile

import openpyxl
import pytest
from helpers import documents_in

import koousql
from koousql.files import limits
from koousql.formats import registry
from koousql.loading import disk
from koousql.model import Document, Sentence

READ_UNDER_A_CAP = """
import resource, sys
from koousql import InputError
from koousql.formats import registry
from koousql.files import source
import psutil
cap = psutil.Process().memory_info().vms + 400_000_000
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
for format in ("text", "jsonl", "csv", "aozora", "mecab", "bccwj"):
    try:
        [list(document.content) for document in registry.read(source.Source.of(sys.argv[1]), format)]
    except InputError as error:
        print(error)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on memory and a sparse file")
def test_a_line_of_gigabytes_is_refused_under_a_memory_cap(write):
    with (path := write("a.txt", "é")).open("r+b") as file:
        file.truncate(4 << 30)
    printed = subprocess.check_output([sys.executable, "-c", READ_UNDER_A_CAP, path], text=True)
    assert printed.count("line 1: the line has more than 50,000,000 characters") == 6


@pytest.mark.parametrize("format", ["text", "jsonl"])
def test_a_line_may_reach_the_limit(write, monkeypatch, format):
    monkeypatch.setattr(limits, "LONGEST_LINE", 100_000)
    line = '{"text": "%s"}\n'
    before = line % "雨" * 20_000
    assert documents_in(write("a.txt", before + line % ("雨" * 99_988)), format=format)
    with pytest.raises(koousql.InputError, match="line 20001: the line has more than 100,000"):
        documents_in(write("a.txt", before + line % ("雨" * 99_989)), format=format)


def test_json_may_nest_to_the_limit(write):
    def nested(depth):
        return write("a.jsonl", '{"text": "雨", "a": %s}' % ("[" * (depth - 1) + "]" * (depth - 1)))

    assert documents_in(nested(100))
    for depth in (101, 100_000):
        with pytest.raises(koousql.InputError, match="more than 100 levels"):
            documents_in(nested(depth))


def test_an_archive_that_expands_too_far_is_refused(write, tmp_path, db):
    filler = (b"a" * 9999 + b"\n") * 4000
    with pytest.raises(koousql.InputError, match="expands to more than 200 times"):
        documents_in(write("a.txt.gz", gzip.compress(filler)))
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.txt", filler)
    for path in (tmp_path / "a.zip", shutil.copy(tmp_path / "a.zip", tmp_path / "a.xlsx")):
        with pytest.raises(koousql.InputError, match="expands to more than 200 times"):
            koousql.load(path, db)


def test_a_stray_cell_far_away_is_refused(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "text", "x"
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(koousql.InputError, match="reaches to XFD1048576"):
        documents_in(tmp_path / "a.xlsx")


def test_a_given_sentence_may_reach_the_limit(write, db, monkeypatch):
    def load(text):
        monkeypatch.setattr(registry, "read", lambda *_: iter([Document("d", [Sentence(text)])]))
        return koousql.load(write("a.txt", "雨"), db, replace=True)

    assert load("雨" + " " * 19_998 + "雪").words == 2
    with pytest.raises(koousql.InputError, match=r'a\.txt: a sentence has more than 20,000 .* starts "雨'):
        load("雨" + " " * 70_000 + "雪")


def test_a_load_that_cannot_fit_is_refused_before_it_starts(write, db, monkeypatch):
    usage = shutil.disk_usage(db.parent)
    monkeypatch.setattr(disk.shutil, "disk_usage", lambda _: usage._replace(free=100_000_000))
    with pytest.raises(koousql.DatabaseError, match=r"needs about 150 MB .* has 100 MB free"):
        koousql.load(write("a.txt", "雨。\n\n\n\n" * 3_000_000), db)
    assert not list(db.parent.glob("test.*"))
