"""Whatever stops a load, the database holds the old corpus or the whole new one."""

import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import psutil
import pytest
from helpers import contents, texts

import koousql
from koousql.db.store import Connection

needs_signals = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")

# The real command, but for printing each phase that its progress bar would show.
COMMAND = """
import contextlib, os
from koousql.cli import load
from koousql.__main__ import main
load.progress_bar = lambda: contextlib.nullcontext(lambda phase, done: print(phase, done > 0, flush=True))
if limit := int(os.environ["FILE_SIZE"]):
    import resource
    resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))
main()
"""
AS_FROM_A_SHELL = (
    {}
    if sys.platform == "win32"
    else {
        "start_new_session": True,
        "preexec_fn": lambda: [
            signal.signal(each, signal.SIG_DFL) for each in (signal.SIGINT, signal.SIGHUP)
        ],
    }
)
NEW_TEXT = "".join(f"きっと{number}番は雨が降るだろうが、決して行かない。\n" for number in range(13_000))


def stored(db):
    with koousql.open(db) as corpus:
        return contents(corpus)


@pytest.fixture(scope="module")
def editions(tmp_path_factory):
    """A folder with old.duckdb and new.txt, and what a database holds before and after loading that."""
    folder = tmp_path_factory.mktemp("faults")
    for name, text in (("old", "たぶん雪だろう。"), ("new", NEW_TEXT)):
        (folder / f"{name}.txt").write_text(text, "utf-8")
        koousql.load(folder / f"{name}.txt", folder / f"{name}.duckdb")
    return folder, stored(folder / "old.duckdb"), stored(folder / "new.duckdb")


@pytest.fixture
def loading(editions, db):
    """`with loading(phase)` starts to replace the old corpus. Afterwards no process may be left."""
    shutil.copy(editions[0] / "old.duckdb", db)

    @contextmanager
    def loading(phase=None, *options, file_size=0, is_killed=False):
        arguments = ["load", editions[0] / "new.txt", "--db", db, "--replace", "--threads", "2", *options]
        with subprocess.Popen(
            [sys.executable, "-c", COMMAND, *arguments],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            env={**os.environ, "FILE_SIZE": str(file_size)},
            **AS_FROM_A_SHELL,
        ) as process:
            assert phase is None or f"{phase}\n" in process.stdout
            yield process
            # Workers inherit the pipes, which therefore close only when the last has gone.
            process.message = process.communicate(timeout=60)[1]
        # A worker that is still starting complains when its parent is killed.
        assert is_killed or "Traceback" not in process.message

    return loading


def a_worker_of(process):
    while process.poll() is None:
        # At most two trackers start before the workers. Wine cannot read a command line to tell them apart.
        if len(children := psutil.Process(process.pid).children()) > 2:
            return max(children, key=lambda child: (child.create_time(), child.pid))
        time.sleep(0.005)
    raise AssertionError("the load had no worker")


@pytest.mark.parametrize(
    ("phase", "delay"),
    [
        ("Tokenizing False", 0.3),
        ("Tokenizing True", 0),
        ("Counting pairs False", 0),
        *(("Writing False", delay) for delay in (0.02, 0.1, 0.2, 0.35)),
        ("Writing True", 0),
    ],
)
def test_a_killed_load_tears_nothing(loading, editions, db, phase, delay):
    with loading(phase, is_killed=True) as process:
        time.sleep(delay)
        process.kill()
    assert stored(db) in editions[1:]


def test_a_killed_load_goes_on_where_it_stopped(loading, editions, db):
    with loading("Finding triggers False") as process:
        process.kill()
    summary = koousql.load(editions[0] / "new.txt", db, replace=True)
    assert summary.notes["shards reused from an interrupted load"] == 2
    assert stored(db) == editions[2]
    assert [path.name for path in db.parent.iterdir()] == [db.name]


@needs_signals
@pytest.mark.parametrize("phase", ["Tokenizing False", "Counting pairs False", "Writing False"])
def test_ctrl_c_stops_a_load_quietly(loading, editions, db, phase):
    with loading(phase) as process:
        if phase.startswith("Tokenizing"):
            a_worker_of(process)
            time.sleep(0.05)
        os.killpg(process.pid, signal.SIGINT)
    assert (process.returncode, process.message.strip()) == (130, "")
    assert stored(db) in editions[1:]


def test_a_dead_worker_is_reported(loading, editions, db):
    with loading("Tokenizing False") as process:
        a_worker_of(process).kill()
    assert (process.returncode, "a tokenizer process died" in process.message) == (1, True), process.message
    assert stored(db) == editions[1]


@needs_signals
@pytest.mark.parametrize("file_size", [100_000, 1_200_000])
def test_a_file_size_limit_tears_nothing(loading, editions, db, file_size):
    with loading(file_size=file_size) as process:
        pass
    assert "File too large" in process.message
    assert stored(db) == editions[2 if "was saved" in process.message else 1]


def test_a_second_load_is_refused_or_else_stops_the_first(loading, write, db, tmp_path):
    other = write("other.txt", "霧だ。")
    with loading("Tokenizing False") as process:
        psutil.Process(process.pid).suspend()
        try:
            with pytest.raises(koousql.DatabaseError, match="another load"):
                koousql.load(other, db, "other")
            koousql.load(other, db, append=True, temp_dir=tmp_path)
        finally:
            psutil.Process(process.pid).resume()
    assert "changed during the load" in process.message
    with koousql.open(db) as corpus:
        assert texts(corpus) == ["たぶん雪だろう。", "霧だ。"]


@pytest.mark.parametrize(
    ("file", "damage"),
    [
        ("words.parquet", lambda whole: b""),
        ("sentences.parquet", lambda whole: whole.replace("雪".encode(), "霧".encode())),
        ("json", lambda whole: whole[:20]),
    ],
    ids=["empty", "altered", "cut short"],
)
def test_a_damaged_shard_is_made_again(editions, db, file, damage):
    def give_up(phase, _):
        if phase.name != "Tokenizing":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        koousql.load(editions[0] / "old.txt", db, progress=give_up)
    (path,) = db.parent.glob(f"*.load/shards/*.{file}")
    path.write_bytes(damage(path.read_bytes()))
    assert not koousql.load(editions[0] / "old.txt", db).notes
    assert stored(db) == editions[1]


@needs_signals
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_leaves_no_text_in_the_temporary_folder(editions, tmp_path, name):
    with subprocess.Popen(
        [sys.executable, "-m", "koousql", "info", "--from", editions[0] / "new.txt"],
        stderr=subprocess.PIPE,
        env={**os.environ, "TMPDIR": str(tmp_path)},
        **AS_FROM_A_SHELL,
    ) as process:
        while process.poll() is None and not any(tmp_path.rglob("*.sentences.parquet")):
            time.sleep(0.01)
        os.killpg(process.pid, number := getattr(signal, name))
        assert process.communicate(timeout=60)[1] == b""
    left = [path for path in tmp_path.iterdir() if not path.name.startswith("_jinja2-cache")]
    assert (process.returncode, left) == (128 + number, [])


@pytest.mark.parametrize("begin", ["stopping.stop_at_once(); careless()", "stopping.run_stoppably(careless)"])
def test_ctrl_c_is_never_swallowed(begin):
    code = f"""
import contextlib, signal, time
from koousql import stopping
def careless():
    with contextlib.suppress(BaseException):
        signal.raise_signal(signal.SIGINT)
    for _ in range(1000):
        time.sleep(0.01)
    print("went on")
{begin}
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, **AS_FROM_A_SHELL)
    assert (done.returncode, done.stdout, done.stderr) == (130, b"", b"")


@needs_signals
def test_a_full_disk_under_a_workbook_gets_a_message(editions, write, tmp_path):
    path = write("result.xlsx", "")
    arguments = ["sql", "from sentences", "--db", editions[0] / "new.duckdb", "-o", path]
    done = subprocess.run(
        [sys.executable, "-c", COMMAND, *arguments],
        capture_output=True,
        text=True,
        env={**os.environ, "FILE_SIZE": "50000"},
    )
    assert done.stderr.startswith(f"error: cannot write {path}: File too large.")
    assert (done.returncode, done.stderr.count("\n"), list(tmp_path.iterdir())) == (1, 2, [path])


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such names")
def test_a_folder_that_duckdb_cannot_write_in_is_refused_before_the_work(write):
    folder = write("why?/broken.jsonl", "{").parent
    with pytest.raises(koousql.DatabaseError, match="Rename the folder"):
        koousql.load(folder, folder / "corpus.duckdb")


def test_an_ascii_locale_takes_japanese_words_and_file_names(cli, write, monkeypatch):
    path = write("天気/雨.txt", "きっと雨だろう。")
    monkeypatch.setenv("LC_ALL", "C")
    monkeypatch.setenv("PYTHONUTF8", "0")
    done = cli("query", "endings", "きっと", "--from", path.parent, "--group-by", "document")
    assert "雨.txt" in done.stdout and "だろう" in done.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="Windows passes text, not bytes")
def test_an_argument_in_another_encoding_is_refused(cli):
    word = os.fsdecode("きっと".encode("cp932"))
    assert "is not in utf-8" in cli("query", "endings", word, status=2).stderr


def test_a_staging_folder_is_made(editions, db, tmp_path):
    assert koousql.load(editions[0] / "old.txt", db, temp_dir=tmp_path / "not" / "yet").sentences == 1


def test_a_duplicate_is_refused_before_the_next_file_is_read(editions, write, db):
    shutil.copy(editions[0] / "old.duckdb", db)
    with pytest.raises(koousql.InputError, match="already in the corpus"):
        koousql.load([editions[0] / "old.txt", write("broken.jsonl", "{")], db, append=True)


def test_corpora_can_be_renamed_and_dropped(cli, editions, write, db):
    shutil.copy(editions[0] / "old.duckdb", db)
    koousql.load(write("a.txt", "きっと霧だ。"), db, "draft")
    with pytest.raises(koousql.DatabaseError, match='already a corpus "main"'):
        koousql.rename("draft", "main", db)
    cli("rename", "draft", "it's 霧")
    with koousql.open(db, "it's 霧") as corpus:
        assert texts(corpus) == ["きっと霧だ。"]
    with pytest.raises(koousql.DatabaseError, match="It holds: main, it's 霧"):
        koousql.drop("draft", db)
    cli("drop", "it's 霧")
    assert stored(db) == editions[1]


def test_a_failure_midway_through_a_stream_is_a_database_error():
    failing = "select if(range > 900_000, error('midway'), 1) from range(1_000_000)"
    with Connection(threads=1) as connection, pytest.raises(koousql.DatabaseError, match="midway"):
        connection.stream(failing, list)
