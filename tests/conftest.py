import os
import subprocess
import sys
from contextlib import ExitStack
from itertools import count
from pathlib import Path

import pytest
from hypothesis import settings

import koousql

settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def data():
    """The folder of real corpora."""
    if not (folder := os.environ.get("KOOUSQL_TEST_DATA")):
        pytest.skip("KOOUSQL_TEST_DATA is not set")
    return Path(folder)


@pytest.fixture(scope="session")
def aozora_db(data, tmp_path_factory):
    """One 10 MB part of Aozora Bunko, loaded once."""
    db = tmp_path_factory.mktemp("aozora") / "aozora.duckdb"
    koousql.load(data / "aozora" / "part-00.jsonl.xz", db)
    return db


@pytest.fixture
def aozora(aozora_db):
    with koousql.open(aozora_db) as corpus:
        yield corpus


@pytest.fixture
def db(tmp_path):
    return tmp_path / "test.duckdb"


@pytest.fixture
def write(tmp_path):
    """write("a.txt", text or bytes) makes a file and returns its path."""

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def corpus_from():
    """corpus_from(path, ..., **load options) opens files as a corpus."""
    with ExitStack() as stack:
        yield lambda *paths, **options: stack.enter_context(koousql.open_files(paths, **options))


@pytest.fixture
def corpus_of(write, corpus_from):
    """corpus_of("line", ..., **load options) opens lines of text as a corpus."""
    numbers = count()
    return lambda *lines, **options: corpus_from(
        write(f"text{next(numbers)}.txt", "\n".join(lines)), **options
    )


@pytest.fixture
def cli(tmp_path, db):
    """cli("load", path) runs the real command in the test's folder, on the test's database."""

    def cli(*arguments, stdin=b"", status=0):
        done = subprocess.run(
            [sys.executable, "-m", "koousql", *map(str, arguments)],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
            cwd=tmp_path,
            env={**os.environ, "KOOUSQL_DB": str(db)},
        )
        done.stdout, done.stderr = (
            each.decode().replace(os.linesep, "\n") for each in (done.stdout, done.stderr)
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stderr
        return done

    return cli
