"""An output never takes the place of an input, a database or a read-only file."""

import gc
import os
import shutil
import stat
import subprocess
import sys

import psutil
import pytest

import koousql
from koousql.files.sheets import read_sheet
from koousql.files.source import Source
from koousql.output import replacing

TEXT = "きっと雨が降るだろう。きっと晴れるだろう。"


@pytest.fixture(scope="module")
def loaded(tmp_path_factory):
    """A folder with texts/a.txt and a database of it."""
    folder = tmp_path_factory.mktemp("overwriting")
    (folder / "texts").mkdir()
    (folder / "texts" / "a.txt").write_text(TEXT, "utf-8")
    koousql.load(folder / "texts", folder / "corpus.duckdb")
    return folder


@pytest.fixture
def corpus(loaded):
    with koousql.open(loaded / "corpus.duckdb") as corpus:
        yield corpus


def refuses(result, path, reason):
    before = path.read_bytes()
    for format in ("csv", "xlsx"):
        with pytest.raises(koousql.InputError, match=reason):
            result.save(path, format)
    assert path.read_bytes() == before
    assert not list(path.parent.glob(".koousql*"))


def test_a_querys_own_files_are_kept(corpus, write):
    endings = write("endings.csv", "trigger,ending\nきっと,だろう\n")
    refuses(corpus.endings("きっと", endings=endings), endings, "is an input")
    unread = write("rules/phrases.csv", "trigger,spellings\n")
    refuses(corpus.endings("きっと", rules=unread.parent), unread, "is an input")
    table = write("table.csv", "a,b\n1,2\n")
    refuses(corpus.sql("from t", tables={"t": table}), table, "is an input")


def test_the_files_of_a_load_are_kept(corpus_from, write):
    text, metadata = write("a.txt", TEXT), write("metadata.csv", "file,year\na.txt,2020\n")
    result = corpus_from(text, metadata=metadata).info()
    for path in (text, metadata, text.parent / ".." / text.parent.name / text.name):
        refuses(result, path, "is an input")


def test_a_later_command_keeps_the_files_that_were_loaded(cli, loaded):
    text = loaded / "texts" / "a.txt"
    assert "is an input" in cli("info", "--db", loaded / "corpus.duckdb", "-o", text, status=1).stderr
    assert text.read_text("utf-8") == TEXT


def test_a_file_on_standard_input_is_kept(loaded, write):
    path = write("query.txt", "select 1")
    command = [sys.executable, "-m", "koousql", "sql", "--db", loaded / "corpus.duckdb", "-o", path]
    with path.open("rb") as query:
        assert b"is an input" in subprocess.run(command, stdin=query, capture_output=True).stderr


def test_databases_and_read_only_files_are_kept(corpus, loaded, write, tmp_path):
    with pytest.raises(koousql.InputError, match="is an input"):
        corpus.info().save(loaded / "corpus.duckdb", "csv")
    refuses(corpus.info(), shutil.copy(loaded / "corpus.duckdb", tmp_path / "other.bin"), "is a database")
    (final := write("final.csv", "x\n1\n")).chmod(0o444)
    refuses(corpus.info(), final, "is read-only")


def test_an_input_folder_takes_only_what_it_would_not_load(corpus, loaded):
    with pytest.raises(koousql.InputError, match="next run would read it"):
        corpus.info().save(loaded / "texts" / "result.csv")
    for _ in range(2):
        corpus.info().save(loaded / "texts" / "result.tex")
    assert sorted(path.name for path in (loaded / "texts").iterdir()) == ["a.txt", "result.tex"]


def test_a_result_that_was_read_back_can_be_saved_again_until_it_is_edited(corpus, tmp_path):
    for number in (1, 2):
        corpus.sql(f"select {number} as n").save(path := tmp_path / "n.csv")
        assert corpus.sql("from t", tables={"t": path})["n"] == [number]
    path.write_text("n\n3\n")
    os.utime(path, (0, 0))
    refuses(corpus.info(), path, "is an input")


def test_an_output_file_is_replaced_only_by_a_whole_one(write, tmp_path):
    path = write("result.csv", "old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_an_output_has_the_permissions_of_any_new_file_or_of_the_old_one(
    corpus, write, tmp_path, monkeypatch
):
    corpus.info().save(path := tmp_path / "new.csv")
    assert path.stat().st_mode == write("plain.csv", "").stat().st_mode
    if sys.platform != "win32":
        path.chmod(0o640)
        corpus.info().save(path)
        assert stat.S_IMODE(path.stat().st_mode) == 0o640
    # Windows gives a folder made with mode 700 an access list of its own, which its files inherit.
    modes, mkdir = [], os.mkdir
    with monkeypatch.context() as patched:
        patched.setattr(sys, "platform", "win32")
        patched.setattr(os, "mkdir", lambda folder, mode: modes.append(mode) or mkdir(folder, mode))
        with replacing(tmp_path / "windows.txt") as draft:
            draft.touch()
    assert modes == [0o777]


@pytest.mark.skipif(sys.platform == "win32", reason="Wine lists no open files")
def test_a_file_that_is_no_sheet_is_left_closed(write):
    """Windows cannot replace an open file, and an error's traceback would keep this one open."""
    path = write("report.html", '"a,b\n' * 3 + "x\n")
    gc.disable()
    try:
        with pytest.raises(koousql.InputError):
            read_sheet(Source.of(path), {}, ["trigger"])
        assert str(path) not in [file.path for file in psutil.Process().open_files()]
    finally:
        gc.enable()
